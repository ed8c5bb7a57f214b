import numpy as np
import pytest
from classifier_support import classify, mixed_table, split_of
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import entropy
from sklearn.ensemble import RandomForestClassifier
from support import planted

from featsieve.benchmark.classifiers.c45 import fit_tree
from featsieve.benchmark.classifiers.trees import splits
from featsieve.benchmark.classifiers.trees.pruning import pessimistic_errors
from featsieve.benchmark.classifiers.trees.ranks import training_ranks
from featsieve.benchmark.classifiers.trees.tree import midpoints


def information(branches, y, weights):
    """The class entropy that is left within the branches, in bits times weight."""
    tables = [np.bincount(y[branches == b], weights[branches == b]) for b in np.unique(branches)]
    return sum(counts.sum() * entropy(counts, base=2) for counts in tables)


@given(st.integers(0, 10_000), st.sampled_from([20, 90]))
def test_gains_equal_brute_force(seed, n_train):
    train, y, *rest = mixed_table(seed, n_train)
    training, rng = splits.prepare(split_of(train, y, *rest), 0), np.random.default_rng(seed)
    rows = rng.permutation(n_train)[:15]
    weights, reports = rng.choice([0.3, 1.0], 15), np.empty((6, splits.REPORT_SIZE))
    scratch = splits.workspace(training)
    splits.search_splits(training, scratch, np.arange(6), rows, weights, 0.0, 0.0, reports)
    for feature, gain in enumerate(reports[:, splits.GAIN]):
        known = ~np.isnan(train[rows, feature])
        values, node = train[rows[known], feature], (y[rows[known]], weights[known])
        ways = [values] if training.n_levels[feature] else [values <= cut for cut in values]
        least = min(information(branches, *node) for branches in ways)
        assert gain == pytest.approx(information(values * 0, *node) - least, abs=1e-4)


def test_ranks_merge_values_within_the_resolution():
    split = split_of([[5, 2], [1, 0], [np.nan, np.nan], [1.05, 2]], [0, 1, 0, 1], [[0, 0]], [0, 3])
    assert training_ranks(split, 0).tolist() == [[2, 0, -1, 1], [2, 0, -1, 2]]
    assert training_ranks(split, 0.1)[0].tolist() == [1, 0, -1, 0]


def test_more_rows_than_two_bytes_can_rank():
    x = np.arange(40_000.0)[:, None]
    assert training_ranks(split_of(x, np.arange(40_000) % 2, [[0]]), 0)[0, -1] == 39_999


def test_a_threshold_parts_neighbouring_floats():
    below = np.array([np.nextafter(1, 0)])
    assert midpoints(below, np.ones(1)) == below


@pytest.mark.parametrize("size", [1, 6, 9])
def test_a_flawless_leaf_has_the_exact_binomial_limit(size):
    rate = pessimistic_errors([size, 0], 0.25) / size
    assert (1 - rate) ** size == pytest.approx(0.25)


def test_c45_sends_a_missing_value_down_every_branch():
    x, y = [[1], [2], [3], [4], [5], [6], [8], [9], [np.nan]], [0] * 6 + [1] * 2 + [0]
    scores = classify("c45", split_of(x, y, [[6], [6.5], [np.nan]]))
    np.testing.assert_allclose(scores, [[1, 0], [1 / 9, 8 / 9], [7 / 9, 2 / 9]])


@pytest.mark.parametrize(("n_train", "side"), [(200, 10), (1000, 25)])
def test_c45_leaves_a_tenth_of_a_mean_class_beside_a_threshold(n_train, side):
    x = np.arange(n_train)[:, None]
    split = split_of(x, (x[:, 0] < side - 1).astype(int), [[0]])
    tree = fit_tree(split, confidence=0.25, min_leaf=2, resolution=0, ties="canonical")
    assert tree.counts[1].tolist() == [1, side - 1]


def test_the_forest_agrees_with_scikit_learns_within_sampling_error():
    X, y = planted(130, 9, n_classes=3, shift=1.5)
    model = RandomForestClassifier(400, criterion="entropy", random_state=0).fit(X[:80], y[:80])
    scores = classify("random_forest", split_of(X[:80], y[:80], X[80:]), trees=2000)
    # One tree's vote has a deviation of at most 0.5, so 400 trees' mean has at most 0.025.
    assert np.sqrt(np.mean((scores - model.predict_proba(X[80:])) ** 2)) < 0.03


def test_the_forest_follows_its_seed():
    first, again, other = (
        classify("random_forest", split_of(*mixed_table(0), seed=seed)) for seed in (1, 1, 2)
    )
    np.testing.assert_array_equal(first, again)
    np.testing.assert_allclose(first.sum(axis=1), 1)
    assert not np.allclose(first, other)


def test_the_forest_makes_room_for_a_branch_a_level():
    levels = np.arange(60)[:, None] % 6 * 50
    split = split_of(levels, np.arange(60) % 2, levels[:6], n_levels=[300])
    np.testing.assert_allclose(classify("random_forest", split)[:, 1], [0, 1] * 3, atol=0.02)


def test_c45_drops_a_test_that_corrects_no_error_though_pruning_would_keep_it():
    branches = [[2000, 0], [1020, 980]]
    as_split = sum(pessimistic_errors(counts, 0.25) for counts in branches)
    assert as_split + 1 < pessimistic_errors([3020, 980], 0.25)
    x, y = np.repeat([[0], [1]], 2000, axis=0), np.repeat([0, 1], [3020, 980])
    scores = classify("c45", split_of(x, y, [[0], [1]], n_levels=[2]))
    np.testing.assert_allclose(scores[:, 1], 980 / 4000)
