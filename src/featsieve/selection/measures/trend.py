"""Each feature's statistic against an outcome that is no class, from the samples with a value."""

from collections.abc import Callable
from functools import partial

import numpy as np

from featsieve.data.labels import Labels, amount_of
from featsieve.data.problem import Batch, Floats, TrainingSet
from featsieve.runtime.threads import blocks, map_threads

CELLS_PER_BLOCK = 1 << 18

Statistic = Callable[[Floats, Labels], Floats]
"""From samples by columns, with NaN for missing, to a value for each column."""


def by_feature(batch: Batch, statistic: Statistic) -> Floats:
    """Training sets by features. A nominal feature goes by its best level against the rest."""
    problem = batch.problem

    def of_block(training: TrainingSet, part: slice) -> Floats:
        values, n_levels = problem.values(training.rows, part), problem.n_levels[part]
        found = statistic(values, training.y)
        for place in np.flatnonzero(n_levels > 2).tolist():
            own = values[:, [place]]
            is_level = np.where(np.isnan(own), np.nan, own == np.arange(n_levels[place]))
            found[place] = statistic(is_level, training.y).max()
        return found

    parts = blocks(problem.n_features, max(16, CELLS_PER_BLOCK // len(problem.X)))
    return np.array([np.concatenate(map_threads(partial(of_block, x), parts)) for x in batch])


def explained_share(values: Floats, y: Labels) -> Floats:
    """The squared correlation with the amounts, or with the log-rank scores."""
    own, amounts = (
        centred(values),
        centred(np.where(np.isnan(values), np.nan, amount_of(y)[:, None])),
    )
    squares = (own * own).sum(axis=0) * (amounts * amounts).sum(axis=0)
    return (own * amounts).sum(axis=0) ** 2 / np.where(squares > 0, squares, np.inf)


def centred(values: Floats) -> Floats:
    """With 0 for a gap. A constant is exactly 0."""
    is_known = ~np.isnan(values)
    shifted = np.where(is_known, values - np.fmax.reduce(values), 0)
    return (shifted - shifted.sum(axis=0) / np.maximum(is_known.sum(axis=0), 1)) * is_known
