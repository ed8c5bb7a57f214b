"""What every classifier promises under its defaults."""

from dataclasses import replace

import numpy as np
import pytest
from classifier_support import WEKA_PARAMS, classify, mixed_table, split_of
from hypothesis import given, settings
from hypothesis import strategies as st
from support import planted

from featsieve.benchmark.classifiers import c45, distances, random_forest
from featsieve.benchmark.classifiers import split as split_module
from featsieve.benchmark.classifiers.engine import run_classifiers
from featsieve.benchmark.classifiers.table import classifier
from featsieve.data.problem import TrainingSet
from featsieve.errors import InputError

NAMES = list(WEKA_PARAMS)
each_classifier = pytest.mark.parametrize("name", NAMES)
seeds = st.integers(0, 10_000)
few = settings(max_examples=8)


def assert_close(scores, expected):
    np.testing.assert_allclose(scores, expected, atol=2e-4)  # the solvers' own precision


@each_classifier
@pytest.mark.parametrize("n_features", [6, 200])
def test_learns_planted_classes_into_the_right_columns(name, n_features):
    X, y = planted(90, n_features, n_informative=n_features // 2, n_classes=3, shift=5)
    y = np.array([0, 2, 4])[y]
    scores = classify(name, split_of(X[:60], y[:60], X[60:], n_classes=6))
    assert scores.shape == (30, 6) and scores.dtype == np.float64
    assert (scores.argmax(axis=1) == y[60:]).mean() >= 0.85


@each_classifier
@few
@given(seeds)
def test_column_order_does_not_matter(name, seed):
    train, y, test, n_levels, n_classes = mixed_table(seed)
    order = np.random.default_rng(seed).permutation(len(n_levels))
    shuffled = split_of(train[:, order], y, test[:, order], n_levels[order], n_classes)
    assert_close(classify(name, shuffled), classify(name, split_of(*mixed_table(seed))))


@each_classifier
@few
@given(seeds)
def test_other_test_rows_do_not_matter(name, seed):
    train, y, test, *rest = mixed_table(seed)
    wild = test.copy()
    wild[:4, :3] = [1e6, -1e6, np.nan]
    scores = [classify(name, split_of(train, y, rows, *rest))[4:] for rows in (test, wild)]
    np.testing.assert_array_equal(*scores)


@pytest.mark.parametrize("name", sorted(set(NAMES) - {"random_forest"}))
def test_constant_and_wholly_missing_features_change_nothing(name):
    train, y, test, n_levels, _ = mixed_table(1)
    without = split_of(train[:, :6], y, test[:, :6], n_levels[:6])
    assert_close(classify(name, split_of(train, y, test, n_levels)), classify(name, without))


@each_classifier
@pytest.mark.parametrize("unit", [2.0**-40, 2.0**40])
def test_units_do_not_matter(name, unit):
    X, y = planted(60, 4, n_informative=4, shift=1)
    scores = []
    for table in (X, X * unit):
        split = split_of(table[:50], y[:50], table[50:])
        named = replace(split.problem, name_order=np.arange(4))
        scores.append(classify(name, replace(split, problem=named)))
    assert_close(*scores)


@pytest.mark.filterwarnings("error")
@settings(max_examples=60)
@given(seeds, st.integers(1, 12), st.sampled_from([0, 0.5, 0.9, 1]), st.sampled_from([1, 2, 8]))
def test_any_tiny_bootstrap_gives_finite_scores(seed, n_train, missing, n_columns):
    split = split_of(*mixed_table(seed, n_train, missing=missing, n_classes=4))
    rng = np.random.default_rng(seed)
    rows = np.sort(rng.integers(n_train, size=n_train))
    columns = np.sort(rng.choice(8, n_columns, replace=False))
    split = replace(split, training=TrainingSet(rows, split.y[rows]), columns=columns)
    for name in NAMES:
        scores = classify(name, split)
        assert np.isfinite(scores).all(), name
        assert split.class_counts[scores.argmax(axis=1)].all(), f"{name} chose an absent class"
        assert np.isfinite(classify(name, split, **WEKA_PARAMS[name])).all(), name


@each_classifier
@pytest.mark.parametrize("as_weka", [False, True])
def test_blocks_and_threads_change_nothing(name, as_weka, monkeypatch):
    train, y, test, n_levels, _ = mixed_table(2, n_train=20)
    noise = np.random.default_rng(0).normal(size=(28, 50))
    table = np.c_[train, noise[:20]], y, np.c_[test, noise[20:]], np.r_[n_levels, [0] * 50]
    params = WEKA_PARAMS[name] if as_weka else {}
    monkeypatch.setattr(random_forest, "GROUP_CELLS", 400)
    whole = classify(name, split_of(*table), **params)
    monkeypatch.setattr(split_module, "BLOCK_CELLS", 200)
    monkeypatch.setattr(c45, "BLOCK_CELLS", 200)
    monkeypatch.setattr(distances, "MAX_DISTANCES", 60)
    in_blocks = classify(name, split_of(*table), **params)
    monkeypatch.setenv("OMP_NUM_THREADS", "3")
    np.testing.assert_array_equal(classify(name, split_of(*table), **params), in_blocks)
    assert_close(in_blocks, whole)


@each_classifier
def test_float32_is_read_as_it_is(name):
    train, y, test, *rest = mixed_table(3)
    train, test = train.astype(np.float32), test.astype(np.float32)
    widened = split_of(train.astype(float), y, test.astype(float), *rest)
    assert_close(classify(name, split_of(train, y, test, *rest)), classify(name, widened))


def test_no_columns_give_the_priors():
    split = split_of(np.eye(4), [0, 0, 0, 2], np.ones((1, 4)))
    split = replace(split, columns=np.array([], dtype=int))
    for scores in run_classifiers([classifier(name) for name in NAMES], split):
        assert scores.tolist() == [[0.75, 0, 0.25]]


def test_sharing_a_split_changes_nothing():
    methods = [classifier(name, **params) for name in NAMES for params in ({}, WEKA_PARAMS[name])]
    together = run_classifiers(methods, split_of(*mixed_table(4)))
    for method, scores in zip(methods, together, strict=True):
        alone = classify(method["name"], split_of(*mixed_table(4)), **method["params"])
        np.testing.assert_array_equal(scores, alone)


@pytest.mark.parametrize(
    ("name", "parameter", "value"),
    [
        ("knn", "neighbours", 0),
        ("knn", "tie_tolerance", -1),
        ("ib1", "tie_tolerance", -1),
        ("c45", "confidence", 0.9),
        ("c45", "min_leaf", 0),
        ("c45", "ties", "random"),
        ("random_forest", "trees", 0),
        ("logistic", "ridge", -1),
        ("svm", "cost", 0),
    ],
)
def test_impossible_parameters_are_refused(name, parameter, value):
    with pytest.raises(InputError, match=parameter):
        classify(name, split_of(*mixed_table(0)), **{parameter: value})
