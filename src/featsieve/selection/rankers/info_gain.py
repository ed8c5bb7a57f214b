"""Information gain: how many bits a feature's bins tell about the class.

Quinlan (1986), Induction of decision trees.
"""

from featsieve.data.problem import Batch, Floats
from featsieve.selection.measures.discretisation import Discretiser, discretise


def score(batch: Batch, discretiser: Discretiser = "mdl") -> Floats:
    """H(class) - H(class | bins), for each training set and feature.

    Examples
    --------
    >>> from featsieve.data.arrays import as_batch
    >>> score(as_batch([[1], [2], [3], [4], [5], [6]], [0, 0, 0, 1, 2, 2])).round(3)
    array([[1.459]])
    """
    return batch.once(discretise, discretiser).gain_over(1.0)
