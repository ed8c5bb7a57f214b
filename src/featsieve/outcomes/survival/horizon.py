"""How well a risk foretells who fails by one time, allowing for those censored before it.

References
----------
Uno, Cai, Tian and Wei (2007). Evaluating prediction rules for t-year survivors with censored
regression models. JASA.
Graf, Schmoor, Sauerbrei and Schumacher (1999). Assessment and comparison of prognostic
classification schemes for survival data. Statistics in Medicine.
"""

from typing import Any

import numpy as np

from featsieve.data.labels import Labels
from featsieve.data.problem import Bools, Floats, Ints
from featsieve.errors import InputError
from featsieve.outcomes.classes.auc import effective_size
from featsieve.outcomes.intervals import DECIMALS, by_patient, share_interval
from featsieve.outcomes.outcome import Estimate
from featsieve.outcomes.survival.curves import kaplan_meier

EVENTS_PER_BIN = 8
MOST_BINS = 5


def settled_horizon(y: Labels, asked: float | None) -> float:
    """By default a round time by which most events are past, and a fifth are still followed."""
    times, failures = y["time"], y["time"][y["event"]]
    if asked is None:
        time = max(min(np.quantile(failures, 0.75), np.quantile(times, 0.8)), failures.min())
        rounded = float(f"{time:.2g}")
        return rounded if failures.min() <= rounded < times.max() else float(time)
    if not failures.min() <= asked < times.max():
        raise InputError(
            f"--horizon {asked:g} is outside what the data can show: the first event is at "
            f"{failures.min():g} and the longest follow-up is {times.max():g}. Give a time between "
            "them, in the unit of the time column."
        )
    return float(asked)


def known_fates(y: Labels, horizon: float) -> tuple[Bools, Floats]:
    """Who failed by the horizon; and each one's weight, which is 0 if censored before it.

    The others stand in for those, by the inverse of their chance of being followed so long.
    """
    curve, has_failed = kaplan_meier(y), y["event"] & (y["time"] <= horizon)
    censored = -np.diff(curve.at_risk, append=0) - curve.events
    # At one time, events come before censorings.
    stays = 1 - censored / np.maximum(curve.at_risk - curve.events, 1)
    followed = curve._replace(survival=np.cumprod(stays))
    chances = np.where(has_failed, followed.at(y["time"], "left"), followed.at(horizon))
    is_known = has_failed | (y["time"] > horizon)
    return has_failed, is_known / np.where(is_known, chances, 1)


def horizon_auc(risks: Floats, y: Labels, horizon: float, cells: Ints | None = None) -> float:
    """The chance that one who fails by then has a higher risk than one who outlives it.

    Only samples of one of the `cells` are compared. NaN if there is no such pair.
    """
    has_failed, weights = known_fates(y, horizon)
    cells = np.zeros(len(y), dtype=np.int64) if cells is None else cells
    keys = cells * len(y) + np.unique(risks.round(DECIMALS), return_inverse=True)[1]
    survivors, cases = np.sort(keys[y["time"] > horizon]), keys[has_failed]
    first, end = (np.searchsorted(survivors, (cells[has_failed] + x) * len(y)) for x in (0, 1))
    below = (np.searchsorted(survivors, cases) + np.searchsorted(survivors, cases, "right")) / 2
    pairs = weights[has_failed] @ (end - first)
    return float(weights[has_failed] @ (below - first) / pairs) if pairs else np.nan


def auc_interval(
    auc: float, y: Labels, horizon: float, groups: Ints | None, inflation: float
) -> Estimate:
    """As for two classes, with as many samples as the unequal weights are worth."""
    if np.isnan(auc):
        return Estimate(np.nan, np.nan, np.nan)
    has_failed, weights = known_fates(y, horizon)
    is_known, own = weights > 0, weights[has_failed]
    patients = None if groups is None else groups[is_known]
    size = effective_size(auc, 1 * has_failed[is_known], patients) * own.mean() ** 2
    size /= (own**2).mean()
    return share_interval(auc, size, size / inflation)


def calibration(survival: Floats, y: Labels, horizon: float, groups: Ints | None) -> dict[str, Any]:
    """`survival` is repeats by samples. Those with like predictions, beside their Kaplan-Meier."""
    has_failed, weights = known_fates(y, horizon)
    share = len(by_patient(weights, groups)) / len(y)
    overall, means = kaplan_meier(y).estimate(horizon, share), survival.mean(axis=0)
    brier = float(np.mean(weights * (1 - has_failed - survival) ** 2))
    without = float(np.mean(weights * (1 - has_failed - overall.value) ** 2))
    n_bins = int(np.clip(share * has_failed.sum() // EVENTS_PER_BIN, 2, MOST_BINS))
    edges = np.quantile(means, np.arange(1, n_bins) / n_bins)
    bins = np.searchsorted(edges, means)
    return {
        "brier": brier if np.isfinite(overall.value) else np.nan,
        "brier_skill": 1 - brier / without if without else np.nan,
        "predicted": float(means.mean()),
        "observed": overall.to_json(),
        "calibration": [
            {
                "n": int(rows.sum()),
                "predicted": float(means[rows].mean()),
                "observed": kaplan_meier(y[rows]).estimate(horizon, share).to_json(),
            }
            for rows in bins == np.unique(bins)[:, None]
        ],
    }
