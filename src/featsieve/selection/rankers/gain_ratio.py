"""Gain ratio: information gain, without its preference for features of many bins.

Quinlan (1986), Induction of decision trees.
"""

from featsieve.data.problem import Batch, Floats
from featsieve.selection.discretisation import Discretiser, discretise


def score(batch: Batch, discretiser: Discretiser = "mdl") -> Floats:
    """The gain over H(bins), from 0 to 1, for each training set and feature.

    Examples
    --------
    >>> from featsieve.data.arrays import as_batch
    >>> score(as_batch([[1], [2], [3], [4], [5], [6]], [0, 0, 0, 1, 2, 2])).round(3)
    array([[1.]])
    """
    bins = batch.once(discretise, discretiser)
    return bins.gain_over(bins.bin_entropy)
