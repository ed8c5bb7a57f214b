import numpy as np
import pandas as pd
import pytest
from made_up_scores import made_up_scores

from featsieve.benchmark.comparisons import compare_across_datasets, compare_selectors
from featsieve.report.figures.auc_grid import draw_auc_grid
from featsieve.report.figures.critical_difference import (
    draw_critical_difference,
    indistinguishable_runs,
)
from featsieve.report.figures.multiple_comparison import draw_multiple_comparison
from featsieve.report.style import selector_looks
from featsieve.runtime.tsv import read_tsv, write_tsv


@pytest.fixture(scope="module")
def study():
    lead = {"ensemble": 0.1, "paper": 0.1, "knn": 0.05}
    scores, fold_scores = made_up_scores(protocols=["in_fold", "paper"], lead=lead)
    return scores, compare_selectors(scores, fold_scores)


def test_only_the_planted_lead_is_found(study):
    tests = study[1]["t_tests"]
    assert list(tests["k"].unique()) == ["mean", "5", "10"]
    has_ensemble = (tests[["a", "b"]] == "ensemble").any(axis="columns")
    assert list(tests["p_holm"] < 0.05) == list(has_ensemble)
    assert np.allclose(tests.loc[has_ensemble, "difference"].abs(), 0.1, atol=0.015)


def test_the_anovas_take_only_selectors_with_a_k(study):
    assert list(study[1]["anova"]["df"]) == [1, 6, 1, 6]
    n_way = study[1]["anova_n_way"].query("protocol == 'in_fold'").set_index("source")
    assert n_way.loc["Residual", "df"] == 2 * 2 * 2 * (5 - 1)
    assert list(n_way.index[n_way["p"] < 1e-6]) == ["selector", "classifier"]


def test_figures_label_the_paper_protocol_and_set_it_beside_the_in_fold_one(study):
    scores, tables = study
    looks = selector_looks(scores["selector"])
    grid, _ = draw_auc_grid(scores, looks, "data")
    comparison, _ = draw_multiple_comparison(tables["tukey_intervals"], looks, "data")
    for left, right, *_ in [grid.axes, comparison.axes]:
        assert left.get_title().startswith("in_fold") and "inflated" in right.get_title()
    [line] = [line for line in grid.axes[3].lines if line.get_color() == looks["ensemble"].color]
    drawn = scores.query("protocol == 'paper' and selector == 'ensemble' and k == '10'")
    assert np.allclose(line.get_ydata(), drawn["auc"])


def test_ranks_across_datasets_ignore_the_paper_protocol():
    parts = [made_up_scores(dataset=name, lead={"ensemble": 0.1})[0] for name in "abc"]
    parts.append(made_up_scores(dataset="a", protocols=["paper"], lead={"none": 9})[0])
    best = compare_across_datasets(pd.concat(parts))["friedman"].iloc[0]
    assert (best["selector"], best["mean_rank"], best["n_datasets"]) == ("ensemble", 1, 3)


def test_bars_join_only_the_longest_runs():
    assert indistinguishable_runs(np.array([1, 1.2, 1.4, 3, 5, 5.1]), 1) == [(0, 2), (4, 5)]
    assert indistinguishable_runs(np.array([1.0, 2.0]), np.nan) == []


@pytest.mark.parametrize(
    ("design", "reason"),
    [
        ({"selectors": ["relieff"], "ks": ["5"], "classifiers": ["svm"]}, "nothing to compare"),
        ({"selectors": ["none"], "protocols": ["in_fold", "paper"]}, "nothing to compare"),
        ({"noise": 0}, "does not vary"),
        ({"noise": np.nan}, "have no auc"),
    ],
)
def test_the_barest_studies_run_through(design, reason, tmp_path):
    scores, fold_scores = made_up_scores(**design)
    tables = compare_selectors(scores, fold_scores) | compare_across_datasets(scores)
    for name, table in tables.items():
        write_tsv(table, tmp_path / name)
        tables[name] = read_tsv(tmp_path / name)
    assert reason in tables["anova_n_way"]["note"][0]
    looks = selector_looks(scores["selector"])
    for figure, _ in [
        draw_auc_grid(scores, looks, "data"),
        draw_multiple_comparison(tables["tukey_intervals"], looks, "data"),
        draw_critical_difference(tables["friedman"], looks),
    ]:
        figure.set_layout_engine("none")
        figure.draw_without_rendering()
