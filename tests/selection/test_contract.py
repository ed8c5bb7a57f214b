"""What every selector in the table must do. A new one is covered as soon as it is listed."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from support import planted

from featsieve.data.labels import survival_labels
from featsieve.data.problem import Batch, Problem, TrainingSet
from featsieve.runtime.methods import implementation
from featsieve.selection.engine import run_selector, sizes
from featsieve.selection.table import ENSEMBLES, SELECTORS, ranker_names, selector

NAMES = [(name, kind) for name, x in SELECTORS.items() if name != "none" for kind in x.outcomes]
NAMES += [(name, "classes") for name in ENSEMBLES]
QUICKER = {"forest_importance": {"trees": 40}, "bootstrap": {"bootstraps": 5}}
INFORMATIVE, NOMINAL, CONSTANT, MISSING = [0, 1, 2], 3, 4, 5


@cache
def awkward(kind="classes"):
    """Three classes and an absent fourth; missing values; nominal, constant and empty columns."""
    X, y = planted(n_samples=60, n_features=16, n_informative=3, n_classes=3, shift=4)
    rng = np.random.default_rng(1)
    X[:, NOMINAL], X[:, CONSTANT], X[:, MISSING] = rng.integers(3, size=60), 7.0, np.nan
    X[rng.random(X.shape) < 0.02] = np.nan
    X.flags.writeable = False
    y[y == 2] = 3
    if kind != "classes":
        amounts = np.nansum(X[:, INFORMATIVE] * [1, -1, 0.5], axis=1)
        y = amounts if kind == "continuous" else survival_labels(rng.random(60) < 0.8, 30 - amounts)
    n_levels = np.where(np.arange(16) == NOMINAL, 3, 0)
    problem = Problem(X, n_levels, 4, name_order=np.arange(16))
    rows = [np.arange(45), np.arange(15, 60), np.sort(rng.integers(60, size=60))]
    return problem, [TrainingSet(each, y[each], seed) for seed, each in enumerate(rows)]


def method_of(name):
    return selector(name, **QUICKER.get(name, {}))


def chosen(name, problem, sets, k=3):
    method = method_of(name)
    selection = run_selector(method, Batch(problem, sets), [k])
    return [subset.tolist() for subset in selection.subsets(sizes(method, [k])[0])]


@cache
def usual(name, kind):
    return chosen(name, *awkward(kind))


@pytest.mark.parametrize(("name", "kind"), [x for x in NAMES if x[0] != "random"])
def test_it_finds_the_signal_and_never_a_constant(name, kind):
    for subset in usual(name, kind):
        assert len(subset) == len(set(subset))
        assert set(subset) & set(INFORMATIVE)
        assert not set(subset) & {CONSTANT, MISSING}


@pytest.mark.parametrize(("name", "kind"), NAMES)
def test_a_training_set_alone_decides(name, kind):
    """Neither the other rows' values, nor the rest of the batch, have any effect."""
    problem, sets = awkward(kind)
    X = problem.X.copy()
    X[45:] = np.random.default_rng(2).normal(0, 100, size=(15, 16))
    X[45:, NOMINAL] = 0
    assert chosen(name, replace(problem, X=X), sets[:1]) == usual(name, kind)[:1]


@pytest.mark.parametrize(("name", "kind"), NAMES)
def test_column_order_and_threads_do_not_matter(name, kind, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "3")
    problem, sets = awkward(kind)
    order = np.random.default_rng(3).permutation(16)
    shuffled = Problem(problem.X[:, order], problem.n_levels[order], 4, name_order=order)
    subsets = [order[subset].tolist() for subset in chosen(name, shuffled, sets)]
    assert subsets == usual(name, kind)


@pytest.mark.parametrize(("name", "kind"), [x for x in NAMES if selector(x[0])["kind"] != "subset"])
def test_k_above_the_number_of_features_keeps_them_all(name, kind):
    problem, sets = awkward(kind)
    assert sorted(chosen(name, problem, sets[:1], k=99)[0]) == list(range(16))


@pytest.mark.parametrize(("name", "kind"), NAMES)
def test_one_class_or_nothing_but_constants_is_survived(name, kind):
    problem, sets = awkward(kind)
    one_class = replace(sets[0], y=np.zeros_like(sets[0].y))
    flat = replace(problem, X=np.ones_like(problem.X))
    expected = 0 if selector(name)["kind"] == "subset" else 3
    assert len(chosen(name, problem, [one_class])[0]) == expected
    assert len(chosen(name, flat, sets[:1])[0]) == expected


@pytest.mark.parametrize("name", ranker_names())
def test_a_ranker_scores_an_empty_feature_at_its_floor(name):
    batch, method = Batch(*awkward()), method_of(name)
    module = implementation(method)
    scores = module.score(batch, **method["params"])
    floor = module.floor(batch) if hasattr(module, "floor") else np.zeros(3)
    assert scores.shape == (3, 16)
    assert np.isfinite(scores).all()
    assert (scores[:, INFORMATIVE] > floor[:, None]).all()
    assert (scores[:, [CONSTANT, MISSING]] <= floor[:, None]).all()
