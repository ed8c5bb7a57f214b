"""A model without some of its terms: the others stand in for them, as far as they correlate."""

import numpy as np

from featsieve.data.problem import Bools, Floats
from featsieve.panel.scorer import Scorer

RIDGE = 0.1  # on terms of variance 1, whose correlations come from few samples
# The shares of a panel, best first, that each fold does without, to measure what that costs.
DROPPED_SHARES = (0.1, 0.3, 0.6)


def refitted(weights: Floats, covariance: Floats, is_kept: Bools) -> Floats:
    """The weights that come closest to the same scores. Those of the lost terms are 0."""
    kept, result = covariance[is_kept], weights * is_kept[:, None]
    system = kept[:, is_kept] + RIDGE * np.eye(len(kept))
    result[is_kept] += np.linalg.solve(system, kept[:, ~is_kept] @ weights[~is_kept])
    return result


def share_lost(scorer: Scorer, weights: Floats, covariance: Floats) -> float:
    """How much of the variance that the features give the scores is missed by other `weights`."""
    parts = scorer.weights * scorer.is_of_feature[:, None], scorer.weights - weights
    whole, missed = (np.vdot(part, covariance @ part) for part in parts)
    return min(float(missed / whole), 1) if whole > 0 else 0.0


def with_fewer(scorer: Scorer, covariance: Floats, size: int) -> list[Floats]:
    """`refitted` for each of `DROPPED_SHARES` of a panel of that size."""
    owners = np.array([term.variable for term in scorer.terms])
    counts = np.ceil(np.array(DROPPED_SHARES) * size)
    return [refitted(scorer.weights, covariance, owners >= count) for count in counts]


def covariance_within(terms: Floats, batches: Floats) -> Floats:
    """Of samples by terms, net of the batches' terms."""
    terms = terms - terms.mean(axis=0)
    if batches.size:
        terms -= batches @ np.linalg.lstsq(batches, terms)[0]
    return terms.T @ terms / len(terms)
