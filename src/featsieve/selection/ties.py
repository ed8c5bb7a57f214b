"""How equal scores are ordered, so that no result depends on the order of the columns.

First by the second statistic; then by name, or, where features have none, by their values.
"""

import numpy as np

from featsieve.data.columns import canonical_keys
from featsieve.data.labels import kind_of
from featsieve.data.problem import Batch, Floats, Ints, Problem, TrainingSet
from featsieve.selection.measures.trend import by_feature, explained_share
from featsieve.selection.measures.variance import explained_variance


def second_statistic(batch: Batch) -> Floats:
    """The share of variance that the class explains, times the share of values present."""
    if kind_of(batch.sets[0].y) != "classes":
        return by_feature(batch, lambda x, y: explained_share(x, y) * (~np.isnan(x)).mean(axis=0))
    explained = batch.once(explained_variance)
    sizes = np.array([[len(training.rows)] for training in batch])
    return explained.share * (explained.n_present / sizes)


def tie_order(batch: Batch) -> Ints:
    """For each training set, all columns from the one that wins ties to the one that loses."""
    columns = np.arange(batch.problem.n_features)
    order = np.empty((len(batch), len(columns)), dtype=np.int32)
    for row, training, statistic in zip(order, batch, second_statistic(batch), strict=True):
        last_resort = canonical_keys(batch.problem, training.rows, columns)
        row[:] = np.lexsort((last_resort, -significant(statistic)))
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
