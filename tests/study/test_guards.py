"""What keeps a wrong file from counting as up to date."""

import os

import pytest

from featsieve.runtime.files import replacing
from featsieve.study import folder, jobs
from featsieve.study.fingerprint import Fingerprints
from featsieve.study.plan import make_plan


@pytest.fixture(autouse=True)
def own_environment(monkeypatch):
    monkeypatch.setattr(os, "environ", dict(os.environ))


def test_a_fingerprint_follows_imports_and_ignores_prose(tmp_path):
    def digest(helper, unrelated=""):
        (tmp_path / "main.py").write_text("def f():\n    from helper import g\n")
        (tmp_path / "helper.py").write_text(helper)
        (tmp_path / "unrelated.py").write_text(unrelated)
        return Fingerprints([tmp_path]).of(["main"])

    first = digest("def g(): return 1")
    assert digest('"""Prose."""\n\ndef g():\n    return 1  # why\n', "x = 2") == first
    assert digest("def g(): return 2") != first


def test_a_cluster_job_gets_the_plan_as_it_was_submitted(tmp_path):
    config = {"datasets": ["colon"], "seed": 1}
    jobs.freeze(make_plan(config), tmp_path, "")
    config["seed"] = 2
    assert jobs.thaw()["datasets"]["colon"]["seed"] == 1


def test_a_job_of_an_earlier_run_knows_that_it_is_superseded(tmp_path):
    folder.claim(tmp_path, ["scores.tsv"])
    assert not folder.is_superseded()
    (tmp_path / folder.STATE / "run").write_text("a later run's token")
    assert folder.is_superseded()


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    (tmp_path / "out.tsv").write_text("old")
    (tmp_path / ".draft-1-of-out.tsv").write_text("from a killed run")
    with pytest.raises(OSError, match="full"), replacing(tmp_path / "out.tsv") as draft:
        draft.write_text("half")
        raise OSError("the disk is full")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
