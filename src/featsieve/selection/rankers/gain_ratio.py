"""Gain ratio: information gain, without its preference for features of many bins.

Quinlan (1986), Induction of decision trees.
"""

from featsieve.data.problem import Batch, Floats
from featsieve.selection.measures.discretisation import Discretiser, discretise


def score(batch: Batch, discretiser: Discretiser = "mdl") -> Floats:
    """The gain over H(bins), from 0 to 1, for each training set and feature.

    Examples
    --------
    >>> from featsieve.data.arrays import as_batch
    >>> pure_halves_and_row_ids = [[0, 0], [0, 1], [1, 2], [1, 3]]
    >>> score(as_batch(pure_halves_and_row_ids, [0, 0, 1, 1], nominal="all"))
    array([[1. , 0.5]])
    """
    bins = batch.once(discretise, discretiser)
    return bins.gain_over(bins.bin_entropy)
