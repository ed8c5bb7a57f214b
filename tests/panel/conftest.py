import numpy as np
import pytest

from featsieve.data.dataset import Dataset
from featsieve.data.folds import make_folds
from featsieve.panel.choice import Rule
from featsieve.panel.conclusion import conclude
from featsieve.panel.design import Design
from featsieve.panel.nested import nested_predictions
from featsieve.panel.permutation import feature_statistics
from featsieve.selection.table import selector


@pytest.fixture
def named():
    """Makes a dataset with features f0, f1, ... and classes a, b, ..."""

    def make(X, y, **more):
        X, y = np.asarray(X, dtype=float), np.asarray(y)
        features = [f"f{column}" for column in range(X.shape[1])]
        ids = [f"s{row}" for row in range(len(y))]
        return Dataset(X, y, list("abcdefghi")[: y.max() + 1], features, ids, **more)

    return make


@pytest.fixture
def rule():
    return Rule({name: selector(name) for name in ("f_test", "kruskal_wallis")}, [2, 5])


@pytest.fixture
def study(rule):
    """Runs all the panel's stages on a dataset."""

    def run(dataset, folds="auto", splitter="stratified", permutations=99):
        design, outer = Design(dataset, splitter), make_folds(dataset, folds, 1, 1, splitter)
        nested = nested_predictions(design, rule, outer, [0])
        statistics = feature_statistics(design, 1, range(permutations + 1))
        return conclude(design, rule, outer, nested, statistics, alpha=0.05)

    return run
