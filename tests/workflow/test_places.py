"""Awkward paths, and file systems without locks."""

import errno
import subprocess
import sys

import pytest
from studies import QUICK, write_config, write_data


def test_spaces_braces_and_brackets_in_any_path(tmp_path):
    (environment := tmp_path / "My Projects").symlink_to(sys.prefix)
    write_data(tmp_path / "a {b}.csv")
    write_config(
        tmp_path / "c.yaml", **QUICK | {"selectors": ["none"], "panel": {"enabled": False}}
    )
    command = [environment / "bin/python", "-m", "featsieve", "run", "a {b}.csv"]
    command += ["--config", "c.yaml", "--out", "res[1] {x}", "--cores", "1"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    results = tmp_path / "res[1] {x}"
    assert (results / "report.html").exists()
    (results / "profiles/default/config.yaml").write_text("scheduler: unheard_of")
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "unheard_of" in done.stderr, "the profile is applied"


@pytest.mark.parametrize("code", [errno.ENOLCK, errno.ENOSYS])
def test_a_file_system_without_locks(tmp_path, code):
    script = f"""
import fcntl, os, pathlib
def refuse(*_): raise OSError({code}, "no locks")
fcntl.flock = refuse
import numpy as np
from featsieve.selection.searches.panel.blend import _gather
from featsieve.study import folder
print(_gather(np.eye(2), np.arange(2), np.arange(1)).sum())
folder.claim(pathlib.Path("results"), ["report.html"])
os._exit(0 if not folder.is_superseded() else 1)
"""
    for _ in range(2):  # the first ends as a killed run does
        run = [sys.executable, "-uc", script]
        done = subprocess.run(run, cwd=tmp_path, capture_output=True, text=True, timeout=120)
        assert (done.returncode, done.stdout.strip()) == (0, "1.0"), done.stderr
