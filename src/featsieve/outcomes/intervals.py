"""What the intervals of every kind of outcome share.

Nadeau and Bengio (2003), Inference for the generalization error, Machine Learning 52.
"""

from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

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
