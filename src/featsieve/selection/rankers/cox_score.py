"""The score test of a Cox model on one feature, with Efron's ties: a chi-squared on one degree.

For two groups without tied times it is the log-rank test. A gap counts as the feature's mean.
"""

import numpy as np

from featsieve.data.labels import Labels
from featsieve.data.problem import Batch, Floats
from featsieve.outcomes.survival.likelihood import RiskSets, curvature, likelihood, risk_sets
from featsieve.runtime.kernels import kernel
from featsieve.selection.measures.trend import by_feature, centred


def score(batch: Batch) -> Floats:
    return by_feature(batch, _statistic)


def _statistic(values: Floats, y: Labels) -> Floats:
    sets = risk_sets(y)
    return _chi_squared(np.ascontiguousarray(centred(values)[sets.order].T), sets)


@kernel
def _chi_squared(terms: Floats, sets: RiskSets) -> Floats:
    at, found = likelihood(np.zeros(terms.shape[1]), sets), np.zeros(len(terms))
    for place, term in enumerate(terms):
        information = (term * curvature(at, term, sets)).sum()
        if information > 1e-12 * (term * term).sum():
            found[place] = (term * (sets.events - at.expected)).sum() ** 2 / information
    return found
