"""What is said of risks besides their C: the horizon, the risk groups and the hazard ratio."""

from typing import Any

import numpy as np

from featsieve.data.problem import Floats, Ints
from featsieve.outcomes.intervals import NORMAL_95, by_patient, inflation
from featsieve.outcomes.outcome import GIVEN_RIDGE, Adjustment, Estimate, Units
from featsieve.outcomes.survival import horizon as at_horizon
from featsieve.outcomes.survival.concordance import cells_of, needs_pooling
from featsieve.outcomes.survival.cox import last_weight
from featsieve.outcomes.survival.curves import kaplan_meier

RISK_GROUPS = ("low", "middle", "high")
SLIGHT_RIDGE = 1e-3  # it keeps a perfect order finite


def of_risks(
    predictions: Floats,
    calls: Ints,
    units: Units,
    horizon: float,
    adjustment: Adjustment | None,
    is_nested: bool,
) -> dict[str, Any]:
    """`predictions` is repeats by samples by the risk and the survival. A figure may be NaN."""
    y, risks, groups = units.y, predictions[..., 0], usual_group(calls)
    share = len(by_patient(y["time"], units.groups)) / len(y)
    widening, is_pooled = inflation(units.folds) if is_nested else 1, needs_pooling(units)
    cells = [cells_of(0 * folds if is_pooled else folds, units) for folds in units.folds]
    aucs = [at_horizon.horizon_auc(x, y, horizon, c) for x, c in zip(risks, cells, strict=True)]
    auc = at_horizon.auc_interval(float(np.mean(aucs)), y, horizon, units.groups, widening)

    def ratio(scores: Floats, covariates: Floats) -> dict[str, float]:
        pairs = zip(scores, cells, strict=True)
        fits = [_log_hazard_ratio(own, covariates, units, strata) for own, strata in pairs]
        weight, variance = np.mean(fits, axis=0)
        margin = NORMAL_95 * np.sqrt(variance * widening / share)
        logs = np.clip([weight, weight - margin, weight + margin], -20, 20)
        return Estimate(*np.exp(logs).tolist()).to_json()

    own = risks if adjustment is None else adjustment.alone[..., 0]
    return {
        "n_events": int(y["event"].sum()),
        "at_horizon": {
            "auc": auc.to_json(),
            **at_horizon.calibration(predictions[..., 1], y, horizon, units.groups),
        },
        "risk_groups": [
            {
                "name": name,
                "n": int(rows.sum()),
                "events": int(y["event"][rows].sum()),
                "survival": kaplan_meier(y[rows]).estimate(horizon, share).to_json(),
            }
            for place, name in enumerate(RISK_GROUPS)
            if (rows := groups == place).any()
        ],
        "hazard_ratio": ratio(own, np.empty((len(y), 0))),
        "adjusted_hazard_ratio": adjustment and ratio(own, adjustment.terms),
    }


def usual_group(calls: Ints) -> Ints:
    """Each sample's median group over the repeats."""
    return np.rint(np.median(calls, axis=0)).astype(np.int64)


def _log_hazard_ratio(
    risks: Floats, covariates: Floats, units: Units, strata: Ints
) -> tuple[float, float]:
    """For each deviation of the risk, and its variance. Each fold's model has its own scale."""
    strata = np.unique(strata, return_inverse=True)[1]
    sizes = np.bincount(strata)
    centred = risks - (np.bincount(strata, risks) / sizes)[strata]
    deviations = np.sqrt(np.bincount(strata, centred**2) / np.maximum(sizes - 1, 1))[strata]
    terms = np.vstack([covariates.T, centred / np.where(deviations > 1e-12, deviations, np.inf)])
    penalties = np.append(np.full(covariates.shape[1], GIVEN_RIDGE), SLIGHT_RIDGE)
    return last_weight(terms, units.y, penalties, strata)
