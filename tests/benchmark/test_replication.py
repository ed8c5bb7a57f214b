from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from made_up_scores import made_up_scores
from support import SHARED, needs_shared

from featsieve.benchmark.replication import claims, printed, slips, thesis
from featsieve.benchmark.replication.entry import Entry
from featsieve.benchmark.replication.record import replication_record
from featsieve.errors import InputError
from featsieve.report.figures.protocol_gap import draw_protocol_gap
from featsieve.selection.table import THESIS_RANKERS

THESIS_SELECTORS = [*THESIS_RANKERS, "ensemble", "none"]
ROUGH_SELECTORS = ["rough_set", "cfs", "fcbf", "fast", "cmim", "none"]


def thesis_entry(lead=None, ensemble_stability=0.5, selectors=THESIS_SELECTORS):
    protocols = ["in_fold", "paper", "paper_shuffled"]
    tables = made_up_scores(selectors, protocols=protocols, lead=lead)
    stability = pd.DataFrame({"selector": selectors, "stability": 0.5})
    stability.loc[stability["selector"] == "ensemble", "stability"] = ensemble_stability
    stability = stability.eval("low = stability - 0.05").eval("high = stability + 0.05")
    one_r = {"one_r": np.array([9, 8, 7, 7, 7, 7, 7, 7, 1, 1, 0.0])}
    runtimes = pd.DataFrame({"selector": selectors, "cpu_seconds": 1.0})
    return Entry("vege", "lung_cancer", one_r, *tables, stability, runtimes)


def rough_entry(lead=None, size=5.0, seconds=1.0):
    classifiers = ["naive_bayes", "ib1", "c45", "rough_set"]
    scores, fold_scores = made_up_scores(ROUGH_SELECTORS, ["10"], classifiers, lead=lead)
    scores.loc[scores["selector"] == "rough_set", "n_features"] = size
    runtimes = pd.DataFrame({"selector": ROUGH_SELECTORS[:5], "cpu_seconds": [seconds, 1, 1, 1, 1]})
    stages = pd.DataFrame({"dataset": ["colon"], "reduct": [7]})
    return Entry("srinivas", "colon", {}, scores, fold_scores, pd.DataFrame(), runtimes, stages)


@needs_shared
def test_the_bundled_cells_are_the_reference_ones():
    reference = pd.read_csv(SHARED / "reference/thesis_cells.tsv", sep="\t", dtype={"table": str})
    assert printed.thesis_cells().equals(reference.rename(columns={"published": "printed"}))


def test_cells_take_the_pooled_auc_under_paper():
    entry = thesis_entry({"paper": 0.2})
    cells = thesis.cells(entry).set_index(thesis.CELL)
    assert len(cells) == 150 and cells["ours"].count() == (6 * 2 + 1) * 2
    cell = cells.loc["relieff", "5", "svm"]
    assert cell["printed"] == 0.8357
    assert cell["difference"] == pytest.approx(0.85 - 0.8357, abs=0.015)


def test_wekas_cells_agree_with_the_print_as_is_known():
    cells = printed.thesis_cells().eval("ours = weka").eval("difference = ours - printed")
    others = thesis.agreement(cells).query("rows == 'others'").set_index("classifier")
    assert others["as_printed"].to_dict() == {
        "knn": 38,
        "c45": 38,
        "naive_bayes": 38,
        "random_forest": 3,
        "logistic": 29,
        "svm": 36,
    }
    assert others.loc["random_forest", "mean_distance"] == pytest.approx(0.019, abs=5e-4)


def test_ties_at_the_cut():
    ties = thesis.ties_at_the_cut(thesis_entry())
    assert ties.to_numpy().tolist() == [["one_r", 5, 6, 3], ["one_r", 10, 2, 2]]


@pytest.mark.parametrize(
    ("entry", "verdicts"),
    [
        (thesis_entry({"ensemble": 0.2}, 0.7), ["holds", "holds", "holds"]),
        (thesis_entry({"paper": 0.2}, 0.55), ["not shown"] * 3),
        (thesis_entry({"relieff": 0.1, "none": 0.2}, 0.3), ["contradicted"] * 3),
        (thesis_entry({"ensemble": 0.1, "one_r": 0.1}), ["not shown", "not shown", "holds"]),
        (thesis_entry(selectors=["relieff"]), ["not tested"] * 3),
    ],
)
def test_verdicts_on_the_thesis_follow_the_results(entry, verdicts):
    assert list(claims.thesis_claims(entry)["verdict"]) == verdicts


@pytest.mark.parametrize(
    ("entry", "verdict"),
    [
        (rough_entry({"rough_set": 0.1}, size=3, seconds=0.5), "holds"),
        (rough_entry(size=4.5, seconds=1.1), "not shown"),
        (rough_entry({"rough_set": -0.1}, size=9, seconds=2), "contradicted"),
    ],
)
def test_verdicts_on_the_rough_set_paper_follow_the_results(entry, verdict):
    assert list(claims.rough_set_claims(entry)["verdict"]) == [verdict] * 5


def test_the_thesiss_slips():
    found = list(slips.thesis_slips()["found"])
    assert found[0] == "Its cells average 0.9531, which is the best of the table."
    assert found[1] == "Its cells average 0.9385."
    assert found[2].startswith("From worst to best: one_r")
    assert found[3] == "Tukey's test gives p = 0.20."
    assert found[4].startswith("It is strictly best in 12 of 54") and len(found) == 5


def test_the_rough_set_papers_slips():
    text = " ".join(slips.rough_set_slips().to_numpy().ravel())
    assert all(part in text for part in ["62 samples", "that of breast", "that of lung"])
    assert all(f"has {size} features" in text for size in [280, 227, 344])
    assert "ovarian" not in text


def test_the_record_holds_the_papers_that_were_run():
    record = replication_record([rough_entry({"rough_set": 0.1})])
    assert "cells" not in record and set(record["claims"]["paper"]) == {"srinivas"}
    assert record["rough_set_sizes"].to_numpy().tolist() == [["colon", 7, 152, 2004, 280]]
    ib1 = record["rough_set_accuracy"].set_index("classifier").loc["ib1"]
    figures = ib1[["accuracy_before", "accuracy_after", "printed"]].tolist()
    assert figures == pytest.approx([0.6, 0.7, 0.7], abs=0.015)


def test_the_gap_between_the_protocols():
    record = replication_record([thesis_entry({"paper": 0.2, "paper_shuffled": -0.1})])
    assert list(record["anova"]["cells"].unique()) == ["printed", "paper", "in_fold"]
    _, means = draw_protocol_gap(record["protocols"])
    assert np.allclose(means[["paper_shuffled", "gap"]], [0.55, 0.2], atol=0.015)


def test_a_dataset_that_the_paper_did_not_use():
    with pytest.raises(InputError, match="only for lung_cancer, lymphoma"):
        replication_record([replace(thesis_entry(), dataset="colon")])
