"""ReliefF: how much more a feature differs between near samples of two classes than of one.

Kononenko (1994), Estimating attributes: analysis and extensions of RELIEF.
"""

from functools import partial

import numpy as np

from featsieve.data.problem import Batch, Floats, Ints
from featsieve.runtime.parameters import check_count
from featsieve.selection.measures.relief.neighbours import EMPTY, nearest_by_class
from featsieve.selection.measures.relief.scoring import relief_scores
from featsieve.selection.measures.relief.space import Distances, Space


def score(batch: Batch, neighbours: int = 10, order_free: bool = False) -> Floats:
    """Scores from -1 to 1, from every sample's nearest `neighbours` in each class.

    Two distances that are equal on paper can differ by the rounding of their sums, which follows
    the order of the columns. That then picks the neighbour, as in WEKA. With `order_free` they tie.

    Examples
    --------
    >>> from featsieve.data.arrays import as_batch
    >>> score(as_batch([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 1, 1]), neighbours=1)
    array([[ 1., -1.]])
    """
    check_count("ReliefF's neighbours", neighbours)
    return relief_scores(batch, partial(_weigh, neighbours=neighbours, order_free=order_free))


def _weigh(
    space: Space, distances: Distances, y: Ints, neighbours: int, order_free: bool
) -> Floats:
    """A sample's hits share a weight of -1, and its misses one of 1, split by class size."""
    slots = nearest_by_class(space, distances, y, neighbours, order_free)
    class_counts = np.bincount(y)
    is_own = np.eye(len(class_counts), dtype=bool)
    shares = np.where(is_own, -1, class_counts / np.maximum(len(y) - class_counts, 1)[:, None])
    by_classes = shares / (class_counts - is_own).clip(1, neighbours)
    line, label, _ = filled = np.nonzero(slots != EMPTY)
    weights = np.zeros((len(slots), len(y)))
    weights[line, slots[filled]] = by_classes[y[distances.strip][line], label]
    return weights
