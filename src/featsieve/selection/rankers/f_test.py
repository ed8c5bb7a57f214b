"""The F statistic of a one-way analysis of variance.

Fisher (1925), "Statistical Methods for Research Workers". A nominal feature's sums of squares are
those of its indicator columns (Light and Margolin 1971), so that it too scores about 1 where there
is no signal, however many levels it has.
"""

import numpy as np

from featsieve.data.problem import Batch, Floats
from featsieve.selection.measures.variance import explained_variance

# Keeps F finite for a feature that does not vary within any class.
LEAST_UNEXPLAINED = 1e-12


def score(batch: Batch) -> Floats:
    """F for each training set and feature, from the samples that have a value."""
    share, n_present, n_classes = batch.once(explained_variance)
    scores = share / np.maximum(1 - share, LEAST_UNEXPLAINED)
    scores *= n_present - n_classes
    scores /= np.maximum(n_classes - 1, 1)
    return scores
