import numpy as np
import pytest
from scipy import stats
from support import batch_of, planted

from featsieve.data.problem import Batch, Problem, TrainingSet
from featsieve.selection.searches import random


def test_every_varying_feature_is_drawn_equally_often():
    X, y = planted(20, 12)
    X[:, 10], X[:, 11] = 1, np.nan
    sets = [TrainingSet(np.arange(20), y, seed) for seed in range(500)]
    panels = random.select(Batch(batch_of(X, y).problem, sets), 3)
    counts = np.bincount(np.concatenate(panels))
    assert {len(set(panel)) for panel in panels} == {3}
    assert len(counts) == 10
    assert stats.chisquare(counts).pvalue > 0.01


@pytest.mark.parametrize("has_names", [True, False])
def test_the_seed_alone_decides_and_panels_nest(has_names):
    X, y = planted()

    def draw(columns, k, seed):
        problem = Problem(
            X[:, columns], np.zeros(200, int), 2, None, columns if has_names else None
        )
        (panel,) = random.select(Batch(problem, [TrainingSet(np.arange(60), y, seed)]), k)
        return columns[panel].tolist()

    in_order, shuffled = np.arange(200), np.random.default_rng(0).permutation(200)
    assert draw(in_order, 5, seed=1) == draw(shuffled, 50, seed=1)[:5]
    assert draw(in_order, 5, seed=1) != draw(in_order, 5, seed=2)
