"""Symmetrical uncertainty: information gain as a share of both entropies.

Hall (1999), Correlation-based feature selection for machine learning.
"""

from featsieve.data.problem import Batch, Floats
from featsieve.selection.measures.discretisation import Discretiser, discretise


def score(batch: Batch, discretiser: Discretiser = "mdl") -> Floats:
    """Twice the gain over H(bins) + H(class), from 0 to 1, for each training set and feature.

    Examples
    --------
    >>> from featsieve.data.arrays import as_batch
    >>> batch = as_batch([[0.1], [0.2], [0.3], [0.4]], ["a", "b", "c", "d"])
    >>> score(batch, discretiser="best_threshold").round(3)
    array([[0.667]])
    """
    bins = batch.once(discretise, discretiser)
    return bins.gain_over((bins.bin_entropy + bins.class_entropy) / 2)
