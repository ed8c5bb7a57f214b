"""Survival over time: Kaplan and Meier's estimate, and a Cox model's baseline hazard.

References
----------
Kaplan and Meier (1958). Nonparametric estimation from incomplete observations. JASA.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from featsieve.data.labels import Labels
from featsieve.data.problem import Floats, Ints
from featsieve.outcomes.intervals import NORMAL_95
from featsieve.outcomes.outcome import Estimate
from featsieve.outcomes.survival.likelihood import likelihood, risk_sets


class Curve(NamedTuple):
    """Each array has a value for each time at which a sample failed or was censored."""

    times: Floats
    at_risk: Ints
    events: Ints
    survival: Floats

    def at(self, times: ArrayLike, side: str = "right") -> Floats:
        """The survival at those times; with `side="left"`, just before them."""
        return np.append(1.0, self.survival)[np.searchsorted(self.times, times, side)]  # type: ignore[call-overload]

    def estimate(self, time: float, share_independent: float = 1.0) -> Estimate:
        """With Greenwood's variance, on the log-log scale. NaN if no one was followed so long."""
        value, is_past = float(self.at(time)), self.times <= time
        if not len(self.times) or (time > self.times[-1] and value > 0):
            return Estimate(np.nan, np.nan, np.nan)
        if value in (0, 1):  # the exact bound for none out of so many
            n = self.at_risk[min(is_past.sum(), len(is_past) - 1) if value else 0]
            bound = 0.025 ** (1 / (n * share_independent))
            return Estimate(value, bound, 1.0) if value else Estimate(value, 0.0, 1 - bound)
        n, d = self.at_risk[is_past], self.events[is_past]
        error = np.sqrt((d / n / (n - d)).sum() / share_independent) / -np.log(value)
        return Estimate(value, *(value ** np.exp(NORMAL_95 * error * np.array([1, -1]))).tolist())


def kaplan_meier(y: Labels) -> Curve:
    """The curve of those samples.

    Examples
    --------
    >>> from featsieve.data.labels import survival_labels
    >>> kaplan_meier(survival_labels([1, 0, 1, 0], [1, 2, 3, 4])).at([0.5, 1, 3.5]).tolist()
    [1.0, 0.75, 0.375]
    """
    times, places, counts = np.unique(y["time"], return_inverse=True, return_counts=True)
    events = np.bincount(places[y["event"]], minlength=len(times))
    at_risk = counts[::-1].cumsum()[::-1]
    return Curve(times, at_risk, events, np.cumprod(1 - events / at_risk))


def baseline_hazard(risks: Floats, y: Labels) -> tuple[Floats, Floats]:
    """The times of events, and the cumulative hazard there at a risk of 0, with Efron's ties."""
    sets = risk_sets(y)
    at = likelihood(np.ascontiguousarray(risks[sets.order], dtype=np.float64), sets)
    has_event = at.sums[:, 0] > 0
    steps = at.sums[has_event, 0] * np.exp(np.minimum(-at.highest[has_event], 600))
    return y["time"][sets.order[sets.bounds[:-1]]][has_event][::-1], steps[::-1].cumsum()
