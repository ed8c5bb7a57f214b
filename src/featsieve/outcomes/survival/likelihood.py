"""Cox's partial likelihood with Efron's ties, as a function of the samples' scores.

One pass from the latest time to the earliest sums each risk set, and one pass back hands each
sample its share. Risks are kept relative to the highest so far, so no score can overflow.

References
----------
Cox (1972). Regression models and life-tables. Journal of the Royal Statistical Society B.
Efron (1977). The efficiency of Cox's likelihood function for censored data. JASA.
"""

from typing import NamedTuple

import numpy as np

from featsieve.data.labels import Labels
from featsieve.data.problem import Bools, Floats, Ints
from featsieve.runtime.kernels import kernel


class RiskSets(NamedTuple):
    """The samples by stratum, latest first, in blocks that share a time."""

    order: Ints
    events: Floats
    """1 or 0, in that order."""
    bounds: Ints
    """Where each block starts, and the last ends."""
    opens: Bools
    """Whether a block is the first of its stratum."""


def risk_sets(y: Labels, strata: Ints | None = None) -> RiskSets:
    strata = np.zeros(len(y), dtype=np.int64) if strata is None else strata
    order = np.lexsort((-y["time"], strata))
    times, strata = y["time"][order], strata[order]
    opens = np.ones(len(y), dtype=bool)
    opens[1:] = strata[1:] != strata[:-1]
    starts = opens.copy()
    starts[1:] |= times[1:] != times[:-1]
    bounds = np.append(np.flatnonzero(starts), len(y))
    return RiskSets(order, y["event"][order].astype(np.float64), bounds, opens[starts])


class Likelihood(NamedTuple):
    loss: float
    """The negative log likelihood. Its gradient is `expected` less the events."""
    expected: Floats
    """Each sample's expected number of events."""
    risks: Floats
    """Each sample's, relative to its block's highest score."""
    highest: Floats
    """For each block, the highest score in its risk set."""
    decays: Floats
    """For each block, what turns the last one's relative risks into its own."""
    sums: Floats
    """For each block, over its events' denominators d and shares f: the sums of 1/d and f/d, and
    of 1/d², f/d² and f²/d². The first is the step of the baseline hazard."""


@kernel
def likelihood(scores: Floats, sets: RiskSets) -> Likelihood:
    """`scores` are in the order of the `sets`."""
    n_blocks, events = len(sets.opens), sets.events
    risks, sums = np.empty(len(scores)), np.zeros((n_blocks, 5))
    highest, decays = np.empty(n_blocks), np.zeros(n_blocks)
    loss, at_risk, top = 0.0, 0.0, 0.0
    for block in range(n_blocks):
        rows = range(sets.bounds[block], sets.bounds[block + 1])
        before = top = -np.inf if sets.opens[block] else top
        for row in rows:
            top = max(top, scores[row])
        highest[block], decays[block] = top, 1.0 if before == top else np.exp(before - top)
        at_risk *= decays[block]
        failing, n_events = 0.0, 0
        for row in rows:
            risks[row] = np.exp(scores[row] - top)
            at_risk += risks[row]
            if events[row]:
                failing += risks[row]
                n_events += 1
                loss += top - scores[row]
        for tie in range(n_events):
            share = tie / n_events
            inverse = 1 / (at_risk - share * failing)
            loss -= np.log(inverse)
            sums[block, 0] += inverse
            sums[block, 1] += share * inverse
            sums[block, 2] += inverse * inverse
            sums[block, 3] += share * inverse * inverse
            sums[block, 4] += (share * inverse) ** 2
    expected = _hand_back(sums, risks, decays, sets)
    return Likelihood(loss, expected, risks, highest, decays, sums)


@kernel
def curvature(at: Likelihood, direction: Floats, sets: RiskSets) -> Floats:
    """The loss's second derivatives by the scores, times `direction`."""
    steps, at_risk = np.empty((len(sets.opens), 2)), 0.0
    for block in range(len(steps)):
        at_risk *= at.decays[block]
        failing = 0.0
        for row in range(sets.bounds[block], sets.bounds[block + 1]):
            at_risk += at.risks[row] * direction[row]
            failing += at.risks[row] * direction[row] * sets.events[row]
        steps[block, 0] = at_risk * at.sums[block, 2] - failing * at.sums[block, 3]
        steps[block, 1] = at_risk * at.sums[block, 3] - failing * at.sums[block, 4]
    product = _hand_back(steps, at.risks, at.decays, sets)
    for row in range(len(product)):
        product[row] = at.expected[row] * direction[row] - product[row]
    return product


@kernel
def _hand_back(steps: Floats, risks: Floats, decays: Floats, sets: RiskSets) -> Floats:
    """Each sample's risk times the steps up to its time, less a tied event's part of the last."""
    shares, total = np.empty(len(risks)), 0.0
    for block in range(len(steps) - 1, -1, -1):
        total += steps[block, 0]
        for row in range(sets.bounds[block], sets.bounds[block + 1]):
            shares[row] = risks[row] * (total - sets.events[row] * steps[block, 1])
        total *= decays[block]
    return shares
