"""From a file to the report and to new predictions, for survival and for amounts."""

import io
import json

import numpy as np
import pandas as pd
import pytest
from outcome_support import KINDS, drawn, flags, reading, write_study
from scipy.stats import pearsonr
from sklearn.metrics import r2_score
from studies import call, planned_jobs, write_config, write_data
from support import ROOT

from featsieve import InputError, PanelModel
from featsieve.cli import main
from featsieve.study.outcomes import refuse_unplanned

QUICK = {"folds": 3, "repeats": 1, "covariates": "age", "panel": {"permutations": 99}}
SHOWN = {
    "survival": ["Survival by risk group", "adjusted for the covariates", "ridge Cox regression"],
    "continuous": ["Predicted and true values", "90% prediction interval", "nested R²"],
}


def write_cohort(path, kind, seed):
    ages = np.random.default_rng(seed).normal(60, 8, 90).round(1)
    return write_study(path, *drawn(kind, seed=seed), age=ages)


def entry(kind, folder):
    validation = {"path": str(folder / "new.csv")}
    return {"path": str(folder / "study.csv"), "validation": validation, **reading(kind)}


@pytest.fixture(scope="module", params=KINDS)
def study(request, tmp_path_factory):
    kind, folder = request.param, tmp_path_factory.mktemp(request.param)
    file = write_cohort(folder / "study.csv", kind, seed=0)
    write_cohort(folder / "new.csv", kind, seed=1)
    config = write_config(folder / "quick.yaml", datasets=[entry(kind, folder)], **QUICK)
    options = ["--config", config, "--out", "results", "--cores", 1]
    printed = call("featsieve", "panel", file, *flags(kind), *options, cwd=folder)
    return kind, folder, printed


def predicted(folder, file, capsys, *more):
    assert main(["predict", str(folder / "results/study/model.json"), str(file), *more]) == 0
    printed = capsys.readouterr()
    return pd.read_csv(io.StringIO(printed.out), sep="\t", index_col=0), printed.err


def test_the_report_speaks_of_this_outcome_alone(study):
    kind, folder, printed = study
    page = " ".join((folder / "results/report.html").read_text().split())
    assert f"Validation: {'C' if kind == 'survival' else 'R²'} 0." in printed
    for phrase in [*SHOWN[kind], "Does it add to the clinic?", "On the validation cohort"]:
        assert phrase in page
    for phrase in ["logistic", "Scores are AUCs", "Confusion", "None ", " nan"]:
        assert phrase not in page


def test_predict_gives_what_model_json_says_by_hand(study, capsys):
    kind, folder, _ = study
    table, said = predicted(folder, folder / "new.csv", capsys)
    model = json.loads((folder / "results/study/model.json").read_text())
    new, (score,) = pd.read_csv(folder / "new.csv", index_col=0), model["intercepts"]
    for term in model["terms"]:
        score += term["weights"][0] * np.interp(
            new[term["variable"]], term["knots"], term["heights"]
        )
    assert table.iloc[:, 0].to_numpy() == pytest.approx(score, abs=1e-4)
    if kind == "survival":
        survival = np.exp(-model["baseline_hazard"] * np.exp(score))
        assert table["survival"].to_numpy() == pytest.approx(survival, abs=1e-4)
        assert ((table["risk_group"] == "high") == (score > model["cuts"][1])).all()
    else:
        assert table["high"].to_numpy() == pytest.approx(score + model["half_width"], abs=1e-4)
        assert f"R² is {r2_score(new['dose'], score):.3f}" in said
    loaded = PanelModel.load(folder / "results/study/model.json")
    assert loaded.predict(new) == pytest.approx(score)
    assert list(loaded.predict_table(new)) == list(table)


def test_new_samples_need_no_outcome_but_a_named_one_must_be_there(study, capsys):
    kind, folder, _ = study
    bare = pd.read_csv(folder / "new.csv").drop(columns=list(reading(kind).values()))
    bare.head(1).to_csv(file := folder / "bare.csv", index=False)
    table, said = predicted(folder, file, capsys)
    assert table.equals(predicted(folder, folder / "new.csv", capsys)[0].head(1))
    assert "label" not in said
    assert main(["predict", str(folder / "results/study/model.json"), str(file), *flags(kind)])
    assert "does not have the outcome's column" in capsys.readouterr().err


def test_rank_has_a_test_for_each(study, capsys):
    kind, folder, _ = study
    assert main(["rank", str(folder / "study.csv"), *flags(kind)]) == 0
    table = pd.read_csv(io.StringIO(capsys.readouterr().out), sep="\t", index_col=0)
    assert set(table.index[table["q"] < 0.01]) == {"gene0", "gene1"}
    if kind == "continuous":
        X, y = drawn(kind)
        assert table["p"]["gene5"] == pytest.approx(pearsonr(X[:, 5], y).pvalue)
    assert main(["rank", str(folder / "study.csv"), *flags(kind), "--method", "relieff"])
    assert "'relieff' is for classes" in capsys.readouterr().err


@pytest.mark.parametrize("study", ["survival"], indirect=True)
def test_run_gives_the_same_answer_and_says_that_there_is_no_grid(study):
    _, folder, _ = study
    options = ["--config", "quick.yaml", "--out", "run", "--cores", 1]
    printed = call("featsieve", "run", "study.csv", *options, cwd=folder)
    assert "is for classes" in printed
    assert "Features: " in printed
    assert "is for classes" in (folder / "run/report.html").read_text()
    for file in ["model.json", "held_out.tsv", "validation.json"]:
        assert (folder / "run/study" / file).read_text() == (
            folder / "results/study" / file
        ).read_text()


def test_a_workflow_finds_which_of_its_datasets_have_a_grid(tmp_path):
    write_data(tmp_path / "kinds.csv")
    write_study(tmp_path / "doses.csv", *drawn("continuous"))
    datasets = ["kinds.csv", {"path": "doses.csv", "target": "dose"}]
    write_config(tmp_path / "study.yaml", datasets=datasets, selectors=["f_test"])
    arguments = ["--snakefile", ROOT / "Snakefile", "--configfile", "study.yaml", "--dry-run"]
    jobs = planned_jobs(call("snakemake", *arguments, cwd=tmp_path))
    assert {"kinds/score_predictions", "doses/conclude_panel"} <= jobs
    assert "doses/score_predictions" not in jobs
    with pytest.raises(InputError, match="Add `outcome: continuous`"):
        refuse_unplanned("large", "classes", "continuous")
