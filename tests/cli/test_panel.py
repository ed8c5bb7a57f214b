"""`featsieve panel`, and what becomes of a results folder that is used again."""

import json
import shutil

import numpy as np
import pandas as pd
import pytest
from studies import QUICK, call, write_config, write_data

from featsieve import find_panel, read_dataset
from featsieve.cli import main

PANEL = ["panel", "liver/counts.csv", "--folds", "3", "--repeats", "1", "--cores", "1"]
ANSWER = ["estimate.json", "model.json", "panel.tsv"]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    for seed, organ in enumerate(["liver", "lung"]):
        (tmp_path / organ).mkdir()
        table = pd.read_csv(write_data(tmp_path / organ / "counts.csv", seed=seed, shift=3))
        table.assign(sex=np.where(np.arange(30) % 3, "f", "m")).to_csv(
            tmp_path / organ / "counts.csv", index=False
        )
    monkeypatch.chdir(tmp_path)
    return tmp_path


def files_in(folder):
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {path.as_posix() for path in paths if not path.parts[0].startswith(".")}


def test_it_prints_the_answer_and_leaves_few_files(folder, capsys):
    assert main(PANEL) == 0
    out, err = capsys.readouterr()
    summary = json.loads((folder / "results/counts/estimate.json").read_text())
    assert out.startswith(f"counts: A panel of {summary['k']} features")
    assert f"Features: {', '.join(summary['features'])}" in out
    for phrase in ("all 24 features", "random panels", "What was done", "results/report.html"):
        assert phrase in out
    assert "testing against shuffled labels" in err
    assert len(files_in(folder / "results")) < 35
    page = (folder / "results/report.html").read_text()
    assert "Methods, to paste" in page
    assert "selector" not in page.split("<body>")[1].replace("<th>selector</th>", "")


def test_python_the_command_and_the_workflow_agree_and_leave_nothing_stale(folder):
    assert main([*PANEL, "--k", "2,3", "--out", "one"]) == 0
    find_panel(read_dataset("liver/counts.csv"), k=[2, 3], folds=3, repeats=1).save("saved")
    write_config(folder / "c.yaml", **QUICK | {"selectors": ["random", "none"]})
    run = ["featsieve", "run", *PANEL[1:2], "--k", "2,3", "--config", "c.yaml", "--cores", "2"]
    output = call(*run, cwd=folder)
    assert output.index("The grid goes on") < output.index("Features: ")
    for name in ANSWER:
        texts = {(folder / x / name).read_text() for x in ("one/counts", "saved", "results/counts")}
        assert len(texts) == 1

    (folder / "results/counts/notes.txt").write_text("mine")
    write_config(folder / "c.yaml", **QUICK | {"selectors": ["none"], "panel": {"enabled": False}})
    output = call(*run, "--target", "sex", cwd=folder)
    files = files_in(folder / "results")
    assert "panel" not in output
    assert "counts/notes.txt" in files
    assert not [x for x in files if any(word in x for word in ("panel", "model", "random", "roc"))]

    assert main(PANEL) == 0
    assert not [x for x in files_in(folder / "results") if "scores" in x]


def test_another_input_of_the_same_name_is_refused_but_an_edited_or_moved_one_is_not(
    folder, capsys
):
    assert main(PANEL) == 0
    model = (folder / "results/counts/model.json").read_text()
    for command in ("panel", "run"):
        assert main([command, "lung/counts.csv"]) == 1
        assert "the answer for another input, 'liver/counts.csv'" in capsys.readouterr().err
    assert (folder / "results/counts/model.json").read_text() == model
    shutil.move("liver", "moved")
    assert main(["panel", "moved/counts.csv", *PANEL[2:]]) == 0
    shutil.copy("lung/counts.csv", "moved/counts.csv")
    assert main(["panel", "moved/counts.csv", *PANEL[2:]]) == 0
    assert (folder / "results/counts/model.json").read_text() != model


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--k", "5;10"], "--k cannot be '5;10'"),
        (["--k", "0"], "at least 1"),
        (["--scale", "count"], "Choose from: auto, counts"),
        (["--covariates", "sec"], "Did you mean 'sex'"),
        (["--target", "clas"], "class"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(folder, capsys, flags, message):
    assert main([*PANEL, *flags]) == 1
    assert message in capsys.readouterr().err
    assert not (folder / "results").exists()
