"""Where to cut the probability of the positive class, and what that achieves.

References
----------
Vickers and Elkin (2006). Decision curve analysis. Medical Decision Making.
Youden (1950). Index for rating diagnostic tests. Cancer.
"""

from typing import Any

import numpy as np

from featsieve.data.problem import Bools, Floats, Ints
from featsieve.outcomes.intervals import inflation, share_interval
from featsieve.outcomes.outcome import Estimate, Units


def threshold(
    risks: Floats,
    is_case: Bools,
    specificity: float | None = None,
    sensitivity: float | None = None,
) -> float:
    """The cut, midway between two risks, with the highest sensitivity plus specificity.

    With a wanted `specificity` or `sensitivity`, the best cut that reaches it.

    Examples
    --------
    >>> risks, is_case = np.array([0.1, 0.2, 0.4, 0.6, 0.8]), np.array([0, 0, 1, 0, 1]) > 0
    >>> round(threshold(risks, is_case), 2), round(threshold(risks, is_case, specificity=0.9), 2)
    (0.3, 0.7)
    """
    distinct, places = np.unique(risks, return_inverse=True)
    cuts = np.r_[0, (distinct[:-1] + distinct[1:]) / 2, 1]
    cases, controls = (np.r_[0, np.bincount(places, side).cumsum()] for side in (is_case, ~is_case))
    found, spared = 1 - cases / max(cases[-1], 1), controls / max(controls[-1], 1)
    merits = found + spared
    if specificity is not None:
        merits = np.where(spared >= specificity - 1e-12, found + 1e-6 * spared, -1)
    elif sensitivity is not None:
        merits = np.where(found >= sensitivity - 1e-12, spared + 1e-6 * found, -1)
    best = cuts[merits >= merits.max() - 1e-12]
    # Of equals, the nearest to the share of cases, where calibrated risks have their best cut.
    return float(best[np.abs(best - is_case.mean()).argmin()])


def operating_point(
    is_called: Bools,
    is_case: Bools,
    units: Units,
    prevalence: float,
    tuned_rates: list[float] | None,
) -> dict[str, Any]:
    """What the calls, which have a row for each repeat, achieved on held-out samples.

    That judges the folds' thresholds on average. The saved one trades sensitivity for specificity
    in its own way, which `tuned_rates` show, and each interval is moved by that difference.
    """
    found, spared = _rate(is_called, is_case, units), _rate(~is_called, ~is_case, units)
    if tuned_rates:
        # Together the tuned rates are optimistic, the smaller class's most. The rest is the trade.
        gaps = tuned_rates[0] - found.value, tuned_rates[1] - spared.value
        trade = float(gaps[0] - np.mean(~is_case) * sum(gaps))
        found, spared = _moved(found, trade), _moved(spared, -trade)
    rates = {
        "sensitivity": found,
        "specificity": spared,
        "ppv": _predictive_value(found, spared, prevalence),
        "npv": _predictive_value(spared, found, 1 - prevalence),
    }
    return {name: rate.to_json() for name, rate in rates.items()} | {"prevalence": prevalence}


def net_benefit(risks: Floats, is_case: Bools, cuts: Floats, prevalence: float) -> Floats:
    """True calls a person, less false ones weighted by each cut's odds, at that prevalence."""
    found, false = (np.mean(risks[side, None] >= cuts, axis=0) for side in (is_case, ~is_case))
    return prevalence * found - (1 - prevalence) * false * cuts / (1 - cuts)


def at_prevalence(risks: Floats, share: float, prevalence: float) -> Floats:
    """Risks from a study with that `share` of cases, for people among whom it is `prevalence`."""
    cases = risks * prevalence / share
    return cases / (cases + (1 - risks) * (1 - prevalence) / (1 - share))


def _rate(is_right: Bools, is_counted: Bools, units: Units) -> Estimate:
    """A patient counts once."""
    patients: Ints = np.arange(len(is_counted)) if units.groups is None else units.groups
    size = len(np.unique(patients[is_counted]))
    share = float(is_right[:, is_counted].mean())
    return share_interval(share, size, size / inflation(units.folds))


def _moved(rate: Estimate, shift: float) -> Estimate:
    """The shift is uncertain, so the end that it leaves behind follows only half way."""
    low = min(rate.low + min(shift, shift / 2), rate.value)
    high = max(rate.high + max(shift, shift / 2), rate.value)
    return Estimate(rate.value, max(low, 0.0), min(high, 1.0))


def _predictive_value(right: Estimate, other: Estimate, share: float) -> Estimate:
    """Bayes's rule. Each end of the interval takes both rates at that end, which errs wide."""
    true, false = share * np.array(right), (1 - share) * (1 - np.array(other))
    return Estimate(
        *np.where(true + false > 0, true / np.maximum(true + false, 1e-300), share).tolist()
    )
