"""The F-test and Kruskal-Wallis, against SciPy and against sums done by hand."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from support import batch_of, planted

from featsieve.data.problem import Batch, Problem, TrainingSet
from featsieve.selection.rankers import f_test, kruskal_wallis

BOTH = pytest.mark.parametrize("ranker", [f_test, kruskal_wallis])


@pytest.mark.parametrize(
    ("ranker", "reference"), [(f_test, stats.f_oneway), (kruskal_wallis, stats.kruskal)]
)
@settings(max_examples=10, deadline=None, derandomize=True)
@given(seed=st.integers(0, 10**6), n_classes=st.integers(2, 4), decimals=st.integers(0, 3))
def test_agrees_with_scipy_despite_ties_gaps_repeats_and_absent_classes(
    ranker, reference, seed, n_classes, decimals
):
    rng = np.random.default_rng(seed)
    X, y = planted(50, 6, 3, n_classes, seed=seed)
    X = np.where(rng.random(X.shape) < 0.1, np.nan, X.round(decimals))
    row_sets = [np.arange(50), np.arange(10, 50), np.sort(rng.integers(50, size=50))]
    sets = [TrainingSet(rows, labels[rows]) for rows in row_sets for labels in (y, y[::-1] + 1)]

    scores = ranker.score(Batch(Problem(X, np.zeros(6, int), n_classes + 1), sets))

    for training, row in zip(sets, scores, strict=True):
        for values, score in zip(X[training.rows].T, row, strict=True):
            known, labels = values[~np.isnan(values)], training.y[~np.isnan(values)]
            expected = reference(*(known[labels == label] for label in np.unique(labels)))
            assert score == pytest.approx(expected.statistic, abs=1e-9)


def test_nominal_feature_by_hand():
    # Indicator sums of squares: 11/3 in all, 4/3 in each class, so the class explains 3/11.
    batch = batch_of([[0], [0], [1], [1], [1], [2]], [0, 0, 0, 1, 1, 1], n_levels=[3])
    assert f_test.score(batch)[0, 0] == pytest.approx(3 / 8 * 4)
    assert kruskal_wallis.score(batch)[0, 0] == pytest.approx(3 / 11 * 5)


@BOTH
def test_nominal_noise_scores_like_numeric_noise(ranker):
    rng = np.random.default_rng(0)
    X = np.hstack([rng.normal(size=(90, 800)), rng.integers(8, size=(90, 800))])
    scores = ranker.score(batch_of(X, np.arange(90) % 3, np.repeat([0, 8], 800)))[0]
    assert scores[800:].mean() == pytest.approx(scores[:800].mean(), rel=0.1)


@BOTH
def test_empty_features_score_zero_and_a_copy_of_the_class_is_finite(ranker):
    y = np.array([0, 0, 0, 1, 1, 1])
    in_one_class = np.where(y == 0, np.arange(6), np.nan)
    X = np.column_stack([np.full(6, 0.1), np.full(6, np.nan), in_one_class, np.arange(6), y])
    scores = ranker.score(batch_of(X, y))[0]
    assert scores[:3].tolist() == [0, 0, 0]
    assert 0 < scores[3] < scores[4] < np.inf
