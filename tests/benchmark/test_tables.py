import numpy as np
import pandas as pd
import pytest
from made_up_scores import made_up_scores

from featsieve.benchmark.replication import printed
from featsieve.benchmark.rough_set_stages import stage_counts
from featsieve.benchmark.tables import accuracy_before_and_after, stability_table, thesis_tables
from featsieve.data.folds import Folds
from featsieve.data.problem import Problem
from featsieve.selection.results import Ranking, save_selection


def test_the_printed_cells_give_the_thesiss_own_averages():
    cells = printed.rows_of("lung_cancer", printed.thesis_cells())
    tables = thesis_tables(cells.assign(protocol="paper", auc=cells["printed"]))
    averages = printed.thesis_averages().set_index("table")
    for number, factor in [("7.5", "k"), ("7.6", "classifier"), ("7.7", "selector")]:
        ours, theirs = tables[f"auc_by_{factor}"].set_index(factor), averages.loc[number]
        assert np.allclose(ours.loc[theirs[factor], "paper"], theirs["printed"], atol=1e-4)
    table_7_3 = tables["auc"].query("k == '10'").set_index("selector")
    assert table_7_3.loc["relieff", "c45"] == 0.8089
    assert table_7_3.loc[["relieff", "none"], "average"].tolist() == pytest.approx([0.7919, 0.64])
    assert list(tables["auc"]["k"].unique()) == ["5", "10", "15", "20"]


def test_a_study_without_a_k_has_one_table():
    scores, _ = made_up_scores(["none"], classifiers=["svm"], noise=0)
    tables = thesis_tables(scores)
    assert tables["auc"].to_numpy().tolist() == [["in_fold", "own", "none", 0.7, 0.7]]
    assert tables["auc_by_classifier"].to_numpy().tolist() == [["svm", 0.7]]


def test_accuracy_before_and_after():
    lead = {"rough_set": 0.1, "knn": 0.02, "paper": 0.05}
    scores, _ = made_up_scores(protocols=["in_fold", "paper"], lead=lead, noise=0)
    table = accuracy_before_and_after(scores, ["rough_set"])
    assert np.allclose(table["accuracy_before"], [0.6, 0.62, 0.65, 0.67])
    assert np.allclose(table["auc_after"], [0.8, 0.82, 0.85, 0.87])
    without_baseline = accuracy_before_and_after(scores[scores["k"] != "all"], ["rough_set"])
    assert len(without_baseline) == 4 and without_baseline["accuracy_before"].isna().all()


def test_stability_counts_the_folds_and_not_the_set_of_all_samples(tmp_path):
    subsets = [[0, 1], [0, 2], [0, 1], [0, 1, 3], [4]]
    save_selection(Ranking.of(list(map(np.array, subsets))), tmp_path / "a.npz")
    scores = pd.DataFrame({"selector": "a", "k": ["auto", "1", "auto"]})
    table = stability_table(scores, {"a": tmp_path / "a.npz"}, n_sets=4, n_features=5)
    assert table["stability"].tolist() == pytest.approx([0.393939, 1], abs=1e-6)


def test_stage_counts_and_the_share_that_matches_no_rule():
    # The second fold has no reduct, and row 0 has a level that no other row has.
    levels = np.array([[2, 0], [0, 0], [1, 0], [0, 0], [1, 0], [1, 0]], dtype=float)
    y = np.array([0, 0, 1, 0, 1, 1])
    folds = Folds(y, np.array([[0, 0, 0, 1, 1, 1]]), np.empty((0, 6), int), seed=0)
    both, first, neither = np.array([0, 1]), np.array([0]), np.array([], dtype=int)
    stages = {"filtered": [both, first, both], "reduct": [first, neither, first]}
    assert stage_counts(Problem(levels, np.array([3, 2]), 2), folds, stages) == {
        "samples": 6,
        "features": 2,
        "filtered": 2,
        "reduct": 1,
        "filtered_in_fold": 1.5,
        "reduct_in_fold": 0.5,
        "unmatched": 4 / 6,
    }
