"""AUC and accuracy, for many sets of predictions at once."""

import numpy as np

from featsieve.data.problem import Floats, Ints


def weighted_auc(scores: Floats, y: Ints) -> Floats:
    """One-against-rest AUC, weighted by class size, over the classes that `y` holds.

    `scores` has shape (..., samples, classes), and the result (...). It is NaN for one class.

    Examples
    --------
    >>> scores = np.array([[0.9, 0.1], [0.4, 0.6], [0.6, 0.4], [0.2, 0.8]])
    >>> float(weighted_auc(scores, np.array([0, 0, 1, 1])))
    0.75
    """
    is_member = y == np.arange(scores.shape[-1])[:, None]
    size = is_member.sum(axis=1)
    if np.count_nonzero(size) < 2:
        return np.full(scores.shape[:-2], np.nan)
    rank_sums = (_midranks(np.swapaxes(scores, -1, -2)) * is_member).sum(axis=-1)
    wins = rank_sums - size * (size + 1) / 2
    # A class's AUC is wins / (size * rest), and its weight size / n.
    return (wins / (len(y) - size)).sum(axis=-1) / len(y)


def accuracy(scores: Floats, y: Ints) -> Floats:
    """The share of samples whose own class scores highest; a tie goes to the first class."""
    return (scores.argmax(axis=-1) == y).mean(axis=-1)


def _midranks(values: Floats) -> Floats:
    """Ranks from 1 along the last axis. SciPy's `rankdata` costs each job a second to import."""
    order = np.argsort(values, axis=-1)
    ordered = np.take_along_axis(values, order, axis=-1)
    places = np.arange(1, values.shape[-1] + 1)
    starts_tie = np.ones(values.shape, dtype=bool)
    starts_tie[..., 1:] = ordered[..., 1:] != ordered[..., :-1]
    ends_tie = np.roll(starts_tie, -1, axis=-1)
    first = np.maximum.accumulate(np.where(starts_tie, places, 0), axis=-1)
    last = np.minimum.accumulate(np.where(ends_tie, places, places[-1])[..., ::-1], axis=-1)
    ranks = np.empty(values.shape)
    np.put_along_axis(ranks, order, (first + last[..., ::-1]) / 2, axis=-1)
    return ranks
