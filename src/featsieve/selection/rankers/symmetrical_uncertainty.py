"""Symmetrical uncertainty: information gain as a share of both entropies.

Hall (1999), Correlation-based feature selection for machine learning.
"""

from featsieve.data.problem import Batch, Floats
from featsieve.selection.discretisation import Discretiser, discretise


def score(batch: Batch, discretiser: Discretiser = "mdl") -> Floats:
    """Twice the gain over H(bins) + H(class), from 0 to 1, for each training set and feature.

    Examples
    --------
    >>> from featsieve.data.arrays import as_batch
    >>> score(as_batch([[1], [2], [3], [4], [5], [6]], [0, 0, 0, 1, 2, 2])).round(3)
    array([[1.]])
    """
    bins = batch.once(discretise, discretiser)
    return bins.gain_over((bins.bin_entropy + bins.class_entropy) / 2)
