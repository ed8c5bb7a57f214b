"""`panel`, against a plain reading of its description and on data whose best panel is known."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import kruskal, rankdata, zscore
from sklearn.feature_selection import f_classif
from support import batch_of, planted

from featsieve.selection.searches import pair_cover, panel


def select(X, y, k, n_levels=None):
    return panel.select(batch_of(X, y, n_levels), k)[0].tolist()


def brute_force(X, y, k):
    """With the whole covariance matrix, inverted anew for every candidate panel."""
    Z = zscore(zscore(X) + zscore(rankdata(X, axis=0)))
    sizes = np.bincount(y)
    means = np.stack([Z[y == label].mean(axis=0) for label in range(len(sizes))])
    residuals, degrees = Z - means[y], len(y) - len(sizes)
    within = residuals.T @ residuals / degrees
    deviations = np.sqrt(np.diag(within) + panel.RIDGE)
    scale = np.outer(deviations, deviations)
    strengths, axes = np.linalg.eigh(within / scale)
    shrunk = strengths**2 / (strengths + panel.NOISE_MULTIPLE * strengths.sum() / degrees)
    covariance = (axes * shrunk) @ axes.T * scale
    np.fill_diagonal(covariance, deviations**2)

    def worth(columns):
        total = 0
        for first, second in combinations(range(len(sizes)), 2):
            gap = (means[first] - means[second])[columns]
            distance = gap @ np.linalg.solve(covariance[np.ix_(columns, columns)], gap)
            total += sizes[first] * sizes[second] * distance / (distance + pair_cover.HALF_WORTH)
        return total

    relevance = (1 - residuals.var(axis=0)) ** pair_cover.RELEVANCE_POWER
    likeness = np.corrcoef(Z.T) ** pair_cover.COPY_POWER
    chosen = []
    for _ in range(k):
        novelty, before = 1 - likeness[chosen].max(axis=0, initial=0), worth(chosen)
        merits = {
            column: (worth([*chosen, column]) - before) * relevance[column] * novelty[column]
            for column in set(range(X.shape[1])) - set(chosen)
        }
        chosen.append(max(merits, key=merits.get))
    return chosen


@pytest.mark.parametrize("shape", [(24, 40), (90, 15)], ids=["wide", "tall"])
@settings(max_examples=8, deadline=None, derandomize=True)
@given(seed=st.integers(0, 10**6), n_classes=st.integers(2, 5))
def test_agrees_with_brute_force(shape, seed, n_classes):
    rng = np.random.default_rng(seed)
    X, y = planted(*shape, 8, n_classes + 1, seed=seed)
    y %= n_classes  # one class is twice as large
    X += rng.normal(size=(shape[0], 2)) @ rng.normal(size=(2, shape[1]))
    X = np.exp(X / 3).round(1)
    assert select(X, y, 10) == brute_force(X, y, 10)


def test_weak_markers_of_confused_classes_come_before_more_markers_of_a_clear_one():
    X, y = planted(120, 300, n_informative=0, n_classes=4)
    X[y == 0, :30] += 8
    X[y == 1, 30] += 3
    X[y == 2, 31] += 3
    assert np.argsort(-f_classif(X, y)[0])[:30].max() < 30
    assert {30, 31} < set(select(X, y, 3))


def test_takes_one_of_each_group_of_near_copies():
    signals, y = planted(100, 4, n_informative=0)
    signals += np.outer(y, [3, 2, 1.5, 1.2])
    rng = np.random.default_rng(1)
    copies = signals.repeat(10, axis=1) + rng.normal(scale=0.1, size=(100, 40))
    X = np.hstack([copies, rng.normal(size=(100, 200))])
    assert sorted(column // 10 for column in select(X, y, 4)) == [0, 1, 2, 3]


def test_one_wild_value_does_not_hide_a_marker():
    X, y = planted(60, 300, n_informative=1, shift=4)
    X[np.flatnonzero(y == 1)[0], 0] = 40
    assert f_classif(X, y)[0].argmax() != 0
    assert select(X, y, 1) == [0]


def test_the_shortlist_takes_the_better_of_the_two_shares(monkeypatch):
    monkeypatch.setattr(panel, "SHORTLIST", 12)
    X, y = planted(60, 200)
    X = np.exp(2 * X)
    f, h = f_classif(X, y)[0], kruskal(X[y == 0], X[y == 1]).statistic
    expected = np.argsort(-np.maximum(f / (f + 58), h / 59))[:12]
    assert set(select(X, y, 50)) == set(expected)


def test_a_nominal_feature_enters_once_with_all_its_levels():
    X, y = planted(80, 30, n_informative=0, n_classes=4)
    X[:, 0] = np.array([1, 2, 0, 0])[y]
    X[:, 1] += 6 * (y == 0)
    X[:, 2] += 6 * (y == 1)
    X[:, 3] += 3 * (y == 2)
    X[:2, 0] = X[2:5, 3] = np.nan
    chosen = select(X, y, 30, n_levels=3 * (np.arange(30) == 0))
    assert chosen[:2] == [0, 3]
    assert len(set(chosen)) == len(chosen)


def test_nothing_to_find_gives_an_empty_panel():
    X, y = planted(20, 4, n_informative=0)
    assert select(np.full_like(X, np.nan), y, 3) == []
    assert select(X, np.ones_like(y), 3) == []


def test_one_sample_a_class_leaves_no_variance_to_estimate():
    assert set(select([[0, 0, 7], [1, 0, 7], [0, 1, 7]], [0, 1, 2], 3)) == {0, 1}
