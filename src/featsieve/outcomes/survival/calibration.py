"""How far to trust a model's log hazards: one factor, fitted to those of held-out samples.

References
----------
van Houwelingen and le Cessie (1990). Predictive value of statistical models. Statistics in
Medicine.
"""

import numpy as np

from featsieve.data.labels import Labels
from featsieve.data.problem import Floats, Ints
from featsieve.outcomes.outcome import Calibration
from featsieve.outcomes.survival.cox import minimise
from featsieve.outcomes.survival.likelihood import RiskSets, likelihood, risk_sets
from featsieve.outcomes.trust import trusted
from featsieve.runtime.kernels import kernel

# A prior on the spread of the log hazards, which keeps a perfect order of few events finite.
SLOPE_RIDGE = 0.25


def calibrate(
    base: Floats, gains: Floats, y: Labels, n_patients: int, batches: Ints | None
) -> Calibration:
    """A candidate's loss is 1 - R², with Cox and Snell's R² counted over the events."""
    sets, shape = risk_sets(y, batches), gains.shape[:-2]
    stack = np.ascontiguousarray(gains.reshape(-1, len(y))[:, sets.order])
    slopes, evidence = _fit_slopes(base[sets.order, 0], stack - stack.mean(axis=1)[:, None], sets)
    evidence = np.where(slopes > 0, np.maximum(evidence, 0), 0)
    losses = np.exp(-evidence / max(sets.events.sum(), 1))
    slopes = trusted(slopes, evidence * n_patients / len(y))
    return Calibration(slopes.reshape(shape), losses.reshape(shape))


@kernel
def _fit_slopes(base: Floats, gains: Floats, sets: RiskSets) -> tuple[Floats, Floats]:
    """For each candidate, the likeliest slope and its chi-squared against 0."""
    slopes, evidence = np.zeros(len(gains)), np.zeros(len(gains))
    without = likelihood(base, sets).loss
    for place in range(len(gains)):
        own, slope = gains[place : place + 1], slopes[place : place + 1]
        penalty = np.full(1, SLOPE_RIDGE * (own * own).mean() + 1e-12)
        evidence[place] = 2 * (without - minimise(own, base, sets, penalty, slope, 0.01))
    return slopes, evidence
