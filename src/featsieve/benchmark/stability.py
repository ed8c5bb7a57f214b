"""How far a selector picks the same features from different training sets.

Nogueira, Sechidis and Brown (2018), On the stability of feature selection algorithms,
Journal of Machine Learning Research 18(174).
"""

from collections.abc import Sequence
from math import nan, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from featsieve.outcomes.intervals import NORMAL_95


class Stability(NamedTuple):
    """Nogueira's estimate, its variance, and its 95% interval."""

    value: float
    variance: float
    low: float
    high: float


def stability(subsets: Sequence[ArrayLike], n_features: int) -> Stability:
    """Nogueira's stability: 1 if the subsets are all the same, 0 on average if drawn at random.

    The interval takes the subsets as independent draws. Cross-validation's training sets share
    most of their samples, so there it describes this cohort, and a new one would agree less.

    Parameters
    ----------
    subsets
        The columns chosen from each training set, each column once. Sizes may differ.
    n_features
        How many features there were to choose from.

    Returns
    -------
    Stability
        All NaN where it is undefined: with one subset, or when all are empty or all are full.

    Examples
    --------
    >>> round(stability([[0, 1], [0, 2], [0, 1], [0, 1, 3]], n_features=5).value, 4)
    0.3939
    """
    chosen = [np.asarray(subset, dtype=np.intp) for subset in subsets]
    n_sets = len(chosen)
    size_shares = np.array([len(subset) for subset in chosen]) / n_features
    if n_sets < 2 or not 0 < (mean_share := size_shares.mean()) < 1:
        return Stability(nan, nan, nan, nan)

    frequency = np.bincount(np.concatenate(chosen), minlength=n_features) / n_sets
    chance_spread = mean_share * (1 - mean_share)
    spread = np.mean(frequency * (1 - frequency)) * n_sets / (n_sets - 1)
    value = float(1 - spread / chance_spread)

    # The asymptotic variance follows from each subset's influence on the estimate.
    agreement = np.array([frequency[subset].sum() for subset in chosen]) / n_features
    by_chance = size_shares * mean_share
    size_effect = value / 2 * (2 * by_chance - size_shares - mean_share + 1)
    influence = (agreement - by_chance + size_effect) / chance_spread
    variance = float(4 * influence.var() / n_sets)
    margin = NORMAL_95 * sqrt(variance)
    return Stability(value, variance, value - margin, min(value + margin, 1.0))
