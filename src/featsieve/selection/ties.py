"""How equal scores are ordered, so that no result depends on the order of the columns.

First by the second statistic; then by name, or, where features have none, by their values.
"""

import numpy as np

from featsieve.data.problem import Batch, Floats, Ints, Problem, TrainingSet
from featsieve.runtime.threads import blocks
from featsieve.selection.measures.variance import explained_variance


def second_statistic(batch: Batch) -> Floats:
    """The share of variance that the class explains, times the share of values present."""
    explained = batch.once(explained_variance)
    sizes = np.array([[len(training.rows)] for training in batch])
    return explained.share * (explained.n_present / sizes)


def tie_order(batch: Batch) -> Ints:
    """For each training set, all columns from the one that wins ties to the one that loses."""
    order = np.empty((len(batch), batch.problem.n_features), dtype=np.int32)
    for row, training, statistic in zip(order, batch, second_statistic(batch), strict=True):
        row[:] = np.lexsort((_last_resort(batch.problem, training), -significant(statistic)))
    return order


def tie_places(batch: Batch) -> Ints:
    """Each column's place in `tie_order`."""
    order = batch.once(tie_order)
    places = np.empty_like(order)
    np.put_along_axis(places, order, np.arange(order.shape[1], dtype=order.dtype), axis=1)
    return places


def break_tie(problem: Problem, training: TrainingSet, columns: Ints) -> int:
    """The one of a few columns that comes first in `tie_order`, without ordering all others."""
    names = None if problem.name_order is None else problem.name_order[columns]
    few = Problem(problem.X[:, columns], problem.n_levels[columns], problem.n_classes, None, names)
    return int(columns[tie_order(Batch(few, [training]))[0, 0]])


def significant(scores: Floats) -> Floats:
    """Scores cut to about twelve digits, so that rounding error does not decide a tie."""
    mantissa, exponent = np.frexp(scores)
    return np.ldexp(np.rint(mantissa * 2.0**40), exponent - 40)


def _last_resort(problem: Problem, training: TrainingSet) -> Floats | Ints:
    if problem.name_order is not None:
        return problem.name_order
    weights = 1 + np.sin(np.arange(1, len(training.rows) + 1))[:, None] ** 2
    checksums = np.empty(problem.n_features)
    for columns in blocks(problem.n_features, 2048):
        values = problem.values(training.rows, columns)
        values[np.isnan(values)] = -np.pi
        checksums[columns] = (values * weights).sum(axis=0)
    return checksums
