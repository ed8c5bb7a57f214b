"""A model without some of its terms: the others stand in for them, as far as they correlate."""

import numpy as np

from featsieve.data.problem import Bools, Floats, Ints

RIDGE = 0.1  # on terms of variance 1, whose correlations come from few samples
# The shares of a panel, best first, that each fold does without, to measure what that costs.
DROPPED_SHARES = (0.1, 0.3, 0.6)


def refitted(weights: Floats, covariance: Floats, is_kept: Bools) -> Floats:
    """The weights that come closest to the same scores. Those of the lost terms are 0."""
    kept, result = covariance[is_kept], weights * is_kept[:, None]
    system = kept[:, is_kept] + RIDGE * np.eye(len(kept))
    result[is_kept] += np.linalg.solve(system, kept[:, ~is_kept] @ weights[~is_kept])
    return result


def share_lost(weights: Floats, others: Floats, covariance: Floats) -> float:
    """How much of the scores' variance the `others` miss."""
    whole, missed = (np.vdot(x, covariance @ x) for x in (weights, weights - others))
    return min(float(missed / whole), 1) if whole > 0 else 0.0


def with_fewer(weights: Floats, covariance: Floats, owners: Ints, size: int) -> list[Floats]:
    """`refitted` for each of `DROPPED_SHARES`. `owners` numbers each term's variable."""
    counts = np.ceil(np.array(DROPPED_SHARES) * size)
    return [refitted(weights, covariance, owners >= count) for count in counts]
