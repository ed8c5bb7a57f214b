"""The rough-set classifier against hand-worked tables and a plain reading of its rules."""

import numpy as np
import pytest
from support import batch_of, planted

from featsieve.benchmark.classifiers import rough_set
from featsieve.benchmark.classifiers.rough_rules import Condition, RoughRules, Rule
from featsieve.benchmark.classifiers.split import Split
from featsieve.data.problem import TrainingSet


def fit(X, y, n_training, n_levels=None, columns=None):
    problem = batch_of(X, y, n_levels).problem
    columns = np.arange(problem.n_features) if columns is None else np.array(columns, dtype=int)
    training = TrainingSet(np.arange(n_training), np.array(y[:n_training]))
    return problem, training, RoughRules.fit(problem, training, columns)


def meets(values, condition):
    value = values[condition.column]
    if condition.kind == "interval":
        return condition.above < value <= condition.at_most
    return np.isnan(value) if condition.kind == "missing" else value == condition.level


def test_certain_boundary_and_nearest_rules():
    X = [[0, 0], [0, 0], [1, 1], [1, 1], [1, 1], [2, 2], [0, 0], [1, 1], [0, 1], [np.nan, 2]]
    problem, _, fitted = fit(X, [0, 0, 0, 1, 1, 1, 2, 2, 2, 2], 6, n_levels=[3, 3])
    rows = np.arange(6, 10)
    expected = [[1, 0, 0], [1 / 3, 2 / 3, 0], [3 / 5, 2 / 5, 0], [0, 1, 0]]
    assert fitted.class_scores(problem, rows) == pytest.approx(np.array(expected))
    assert fitted.unmatched(problem, rows).tolist() == [False, False, True, True]
    assert [rule.is_certain for rule in fitted.rules()] == [False, True, True]


def test_rules_name_intervals_in_the_datasets_columns_and_leave_out_uncut_features():
    X = np.column_stack([np.zeros(13), np.ones(13), [*range(12), np.nan]])
    _, _, fitted = fit(X, [0] * 7 + [1] * 6, 13, columns=[1, 2])
    assert fitted.rules() == [
        Rule((Condition(2, "interval", at_most=6.5),), (7, 0)),
        Rule((Condition(2, "interval", above=6.5),), (0, 5)),
        Rule((Condition(2, "missing"),), (0, 1)),
    ]
    assert fitted.rules(most=1) == fitted.rules()[:1]


def test_no_features_predict_the_priors():
    problem, training, _ = fit(np.eye(5), [0, 0, 0, 1, 2], 4)
    split = Split(problem, training, np.array([4]), np.array([], dtype=int))
    assert rough_set.classify(split).tolist() == [[0.75, 0.25, 0.0]]


@pytest.mark.parametrize("columns", [[0, 2, 3, 7], range(12)])
def test_scores_are_those_of_the_stated_rules(columns):
    X, y = planted(n_samples=120, n_features=12, n_informative=7, n_classes=3)
    X[:, 7] = np.random.default_rng(0).integers(0, 3, 120)
    X[np.random.default_rng(1).random(X.shape) < 0.05] = np.nan
    problem, training, fitted = fit(X, y, 80, 3 * (np.arange(12) == 7), columns)
    rules, test_rows = fitted.rules(), np.arange(80, 120)
    failed = np.array([[sum(not meets(x, c) for c in r.conditions) for r in rules] for x in X])
    counts = np.array([rule.class_counts for rule in rules])
    assert ((failed[:80] == 0).T @ np.eye(3)[y[:80]] == counts).all()
    votes = (failed == failed.min(axis=1, keepdims=True))[80:] @ counts
    scores = rough_set.classify(Split(problem, training, test_rows, np.array(columns)))
    assert scores == pytest.approx(votes / votes.sum(axis=1, keepdims=True))
    assert (fitted.unmatched(problem, test_rows) == (failed[80:].min(axis=1) > 0)).all()
