"""What the intervals of every kind of outcome share.

Anscombe (1948), The transformation of Poisson, binomial and negative-binomial data, Biometrika.
Nadeau and Bengio (2003), Inference for the generalization error, Machine Learning 52.
"""

from math import asin, pi, sin, sqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from featsieve.data.problem import Floats, Ints
from featsieve.outcomes.outcome import Estimate

NORMAL_95 = NormalDist().inv_cdf(0.975)
DECIMALS = 12  # scores that agree this far are tied: the rest is the order of summation


class TTest(NamedTuple):
    """A mean difference with its 95% interval, and the two-sided test that it is 0."""

    difference: float
    low: float
    high: float
    t: float
    p: float


def corrected_t_test(differences: ArrayLike, test_ratio: float) -> TTest:
    """The corrected resampled t-test, which allows for the overlap between training sets.

    Parameters
    ----------
    differences
        One method's score less the other's, in each fold of each repeat. NaN is left out.
    test_ratio
        Test samples for each training sample: 1/9 with ten folds.

    Examples
    --------
    >>> round(corrected_t_test([0.02, 0.05, -0.01, 0.03, 0.04], test_ratio=1 / 4).p, 3)
    0.168
    """
    from scipy.special import stdtr, stdtrit

    known = np.asarray(differences, dtype=float).round(DECIMALS)
    known = known[~np.isnan(known)]
    if len(known) < 2:
        return TTest(*[np.nan] * 5)
    mean, df = float(known.mean()), len(known) - 1
    error = float(np.sqrt((1 / len(known) + test_ratio) * known.var(ddof=1)))
    with np.errstate(divide="ignore"):
        t = float(np.divide(mean, error)) if mean else 0.0
    margin = error * float(stdtrit(df, 0.975))
    return TTest(mean, mean - margin, mean + margin, t, float(2 * stdtr(df, -abs(t))))


def inflation(folds: Ints) -> float:
    """How much more a nested estimate varies than one from a test set of all the samples.

    The second term is Nadeau and Bengio's, since each sample also trains the other folds' models.
    The third is the luck of the split, which repeats average out. `folds` has a row a repeat.
    """
    n_folds = int(folds.max()) + 1
    return 1 + n_folds / (n_folds - 1) + 1 / len(folds)


def by_patient(values: Floats, groups: Ints | None) -> Floats:
    """Each patient's sum."""
    if groups is None:
        return values
    return np.bincount(np.unique(groups, return_inverse=True)[1], values).astype(np.float64)


def nested_share(repeats: list[Floats], size: float, folds: Ints) -> Estimate:
    """The mean of each repeat's folds' shares, which as one test set would be `size` trials."""
    share = float(np.mean([each.mean() for each in repeats]))
    if not size:
        return Estimate(share, 0.0, 1.0)
    trials, shares = size / inflation(folds), np.concatenate(repeats)
    # Folds that disagree more than sampling explains, as batches can, widen the interval further.
    if len(shares) > len(folds) and np.ptp(shares):
        variance = (1 / len(shares) + 1 / int(folds.max())) * shares.var(ddof=1)
        trials = min(trials, share * (1 - share) / variance)
    return share_interval(share, size, trials)


def share_interval(share: float, size: float, trials: float) -> Estimate:
    """The interval of a share of `trials`, on the arcsine scale, where its variance is constant.

    Anscombe's pull toward a half keeps a perfect score on few samples from looking certain.
    """
    angle = asin(sqrt((share * size + 3 / 8) / (size + 3 / 4)))
    margin = NORMAL_95 / (2 * sqrt(trials))
    return Estimate(share, sin(max(angle - margin, 0)) ** 2, sin(min(angle + margin, pi / 2)) ** 2)
