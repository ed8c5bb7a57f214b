"""The numbers behind the page's own figures, and their layout at the extremes."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from made_up_scores import made_up_scores
from sklearn.metrics import confusion_matrix, roc_auc_score

from featsieve.benchmark.grid import PROTOCOL_LABELS
from featsieve.benchmark.tables import STABILITY_COLUMNS
from featsieve.data.dataset import Dataset
from featsieve.report.figures.agreement import draw_agreement
from featsieve.report.figures.auc_curves import draw_auc_curves
from featsieve.report.figures.classification import draw_confusion, draw_roc, roc_curve
from featsieve.report.figures.heatmap import draw_heatmap, shown_samples
from featsieve.report.figures.stability import draw_stability
from featsieve.report.style import selector_looks

# Matplotlib warns when it cannot lay a figure out.
pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")

LONG_NAMES = [f"_a long name that goes on, and on, number {number}" for number in range(20)]


def assert_fits(figure):
    figure.draw_without_rendering()
    drawn, (width, height) = figure.get_tightbbox(), figure.get_size_inches()
    assert min(drawn.x0, drawn.y0, width - drawn.x1, height - drawn.y1) > -0.02


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.tuples(st.integers(0, 5), st.booleans()), max_size=20))
def test_the_area_under_the_roc_curve_is_scikit_learns(samples):
    scores, is_member = map(np.array, zip((2, True), (3, False), *samples, strict=True))
    false_rate, true_rate = roc_curve(scores, is_member).T
    assert np.trapezoid(true_rate, false_rate) == pytest.approx(roc_auc_score(is_member, scores))


def test_nine_classes_with_long_names():
    classes, y = LONG_NAMES[:9], np.arange(45) % 9
    scores = np.random.default_rng(0).random((2, 45, 9))
    confusion, counts = draw_confusion(scores.argmax(axis=-1), y, classes)
    expected = np.mean([confusion_matrix(y, repeat.argmax(axis=1)) for repeat in scores], axis=0)
    assert counts["samples"].tolist() == expected.ravel().tolist()
    roc, curves = draw_roc(scores, y, classes)
    last = curves[curves["class"] == classes[8]]
    area = np.trapezoid(last["sensitivity"], last["false_positive_rate"])
    assert area == pytest.approx(roc_auc_score(np.tile(y == 8, 2), scores[..., 8].ravel()))
    assert len(roc.axes[0].get_legend().get_texts()) == 9
    assert_fits(confusion)
    assert_fits(roc)


def test_twenty_selectors_are_each_named_and_the_protocols_labelled():
    names = [*LONG_NAMES[:17], "rough_set", "random", "none"]
    scores, _ = made_up_scores(names, protocols=["in_fold", "paper"], lead={"knn": 0.2}, noise=0)
    figure, table = draw_auc_curves(scores, selector_looks(names), "data")
    assert table["auc"].to_numpy() == pytest.approx(0.8)
    legends = [axes.get_legend().get_texts() for axes in figure.axes if axes.get_legend()]
    assert max(map(len, legends)) <= 11
    assert len({text.get_text() for legend in legends for text in legend} - {"chance"}) == 20
    titles = [axes.get_title() for axes in figure.axes[:2]]
    assert titles == [PROTOCOL_LABELS["in_fold"], PROTOCOL_LABELS["paper"]]
    assert_fits(figure)


@pytest.mark.parametrize("names", [["none"], ["cfs"], ["relieff"]])
def test_one_selector_whose_folds_have_no_auc_is_drawn_pooled(names):
    scores = made_up_scores(names, ks=["5"])[0].assign(auc=np.nan, n_features=0.0)
    figure, table = draw_auc_curves(scores, selector_looks(names), "data")
    assert table["auc_pooled"].item() == pytest.approx(scores["auc_pooled"].mean())
    assert figure.axes[0].get_ylabel().startswith("pooled AUC")
    assert_fits(figure)


def test_stability_shows_the_least_and_greatest_of_many_k():
    rows = [(name, str(k), 0.5, 0, 0.4, 0.6) for name in LONG_NAMES for k in range(1, 11)]
    table = pd.DataFrame([*rows, ("cfs", "auto", *[np.nan] * 4)], columns=STABILITY_COLUMNS)
    figure, _ = draw_stability(table, selector_looks(table["selector"]), "data")
    assert [axes.get_title() for axes in figure.axes] == ["k = 1", "k = 4", "k = 7", "k = 10"]
    assert_fits(figure)


def test_agreement_counts_shared_features():
    lists = {("a", "1"): "w", ("a", "3"): "wxy", ("b", "3"): "xyz", ("cfs", "auto"): "z"}
    rows = [(*key, feature) for key, features in lists.items() for feature in features]
    selected = pd.DataFrame(rows, columns=["selector", "k", "feature"])
    assert draw_agreement(selected, "data")[1]["in_common"].tolist() == [3, 2, 0, 2, 3, 1, 0, 1, 1]
    assert draw_agreement(selected[:0], "data")[1].empty


def test_the_heatmap_standardises_amounts_and_keeps_levels():
    X = np.array([[1, 2, 7, np.nan], [2, 0, 7, np.nan], [3, 1, 7, np.nan], [np.nan, 1, 7, np.nan]])
    names = ["gene", "class", "flat", "absent"]
    dataset = Dataset(X, np.array([1, 0, 1, 0]), ["a", "b"], names, list("wxyz"), {1: list("pqr")})
    figure, table = draw_heatmap(dataset, [0, 1, 2, 3])
    assert table["sample"].tolist() == list("xzwy")
    np.testing.assert_equal(table["gene"].to_numpy(), [0, np.nan, -1, 1])
    assert table.iloc[:, 3].tolist() == list("pqrq")
    assert table["flat"].tolist() == [0] * 4
    assert [text.get_text() for text in figure.legends[0].get_texts()] == list("pqr")
    assert_fits(figure)
    assert draw_heatmap(dataset, [])[1].shape == (4, 2)


def test_tall_data_is_thinned_without_losing_a_class():
    y = np.r_[np.zeros(20_000, dtype=int), 1]
    rows = shown_samples(y)
    assert len(rows) <= 502
    assert set(y[rows]) == {0, 1}
