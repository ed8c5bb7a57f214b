"""k nearest neighbours, each voting in inverse proportion to its distance.

References
----------
Aha, Kibler and Albert (1991). Instance-based learning algorithms. Machine Learning 6.
"""

import numpy as np

from featsieve.benchmark.classifiers.distances import Missing, Ranges, as_near_as, squared_distances
from featsieve.benchmark.classifiers.split import Split
from featsieve.data.problem import Floats
from featsieve.runtime.parameters import check_count


def classify(
    split: Split,
    neighbours: int = 5,
    missing: Missing = "impute",
    ranges: Ranges = "training",
    tie_tolerance: float = 1e-9,
) -> Floats:
    """Each class's share of the votes.

    Parameters
    ----------
    neighbours
        Rows as near as the last neighbour vote too.
    missing
        `impute` fills in the training mean or mode. `farthest` counts the largest difference.
    ranges
        `running` lets each test row widen the ranges, for itself and for those after it.
    tie_tolerance
        Squared distances within this share of each other are equal, so that rounding (and with
        it the order of the columns) decides nothing.
    """
    check_count("knn's neighbours", neighbours)
    last = min(neighbours, len(split.y)) - 1
    is_of_class = np.eye(split.problem.n_classes)[split.y]
    runs = squared_distances(split, missing, ranges)
    votes = np.concatenate([_votes(run, last, tie_tolerance) @ is_of_class for run in runs])
    # Each class starts with 1 / n of a vote, so that none is ruled out.
    total = votes.sum(axis=1, keepdims=True) + votes.shape[1] / len(split.y)
    return (votes + 1 / len(split.y)) / total


def _votes(squares: Floats, last: int, tie_tolerance: float) -> Floats:
    """1 for the nearest training row, less for farther neighbours, 0 for the other rows."""
    closest = np.partition(squares, last, axis=1)[:, : last + 1]
    nearest = closest.min(axis=1, keepdims=True)
    ratios = np.divide(nearest, squares, out=np.ones_like(squares), where=squares > 0)
    return np.where(as_near_as(squares, closest[:, last:], tie_tolerance), np.sqrt(ratios), 0.0)
