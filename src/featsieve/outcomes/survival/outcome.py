"""Survival as an `Outcome`."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from featsieve.data.labels import Labels, amount_of, memberships_of
from featsieve.data.problem import Floats, Ints
from featsieve.outcomes.outcome import Adjustment, Calibration, Estimate, Units
from featsieve.outcomes.survival import concordance, cox, findings
from featsieve.outcomes.survival.calibration import calibrate
from featsieve.outcomes.survival.curves import baseline_hazard
from featsieve.outcomes.survival.findings import RISK_GROUPS
from featsieve.outcomes.trends import clearest_trend, correlations

# Before the data, all features together are taken to give the log hazard this variance.
EXPECTED_VARIANCE = 0.5


@dataclass(frozen=True)
class Survival:
    """The score is the risk: a log hazard ratio. It comes with the survival at the horizon."""

    horizon: float
    baseline_hazard: float | None = None
    """The cumulative hazard at the horizon, at a risk of 0."""
    cuts: list[float] | None = None
    """The risks above which a sample is in the second and in the third group."""

    name = "survival"
    metric = "c_index"
    chance = 0.5
    n_scores = 1

    def __post_init__(self) -> None:
        if not (0 <= self.horizon < np.inf and 0 <= (self.baseline_hazard or 0) < np.inf):
            raise ValueError("horizon and baseline_hazard should be numbers from 0")
        if self.cuts is not None and not (len(self.cuts) == 2 and np.diff(self.cuts) >= 0):
            raise ValueError("cuts should be two ascending risks")

    def memberships(self, y: Labels) -> Floats:
        return memberships_of(y)

    def ridge_for_all(self, features: Floats, y: Labels) -> float:
        return max(features.var(axis=0).sum(), 1) / EXPECTED_VARIANCE / _n_events(y)

    def fit_path(
        self,
        terms: Floats,
        y: Labels,
        widths: Ints,
        ridges: Floats,
        batches: Ints | None = None,
        is_final: bool = False,
    ) -> Floats:
        """A ridge counts for each event, so that a fold's slope suits the fit to all of them."""
        tolerance = cox.FINAL_TOLERANCE if is_final else cox.ROUGH_TOLERANCE
        weights = cox.cox_path(terms, y, widths, ridges * _n_events(y), batches, tolerance)
        return np.concatenate([np.zeros((*weights.shape[:2], 1)), weights], axis=-1)[..., None]

    def calibrate(
        self, base: Floats, gains: Floats, y: Labels, n_patients: int, batches: Ints | None = None
    ) -> Calibration:
        return calibrate(base, gains, y, n_patients, batches)

    def predictions(self, scores: Floats) -> Floats:
        hazard = np.nan if self.baseline_hazard is None else self.baseline_hazard
        return np.concatenate([scores, np.exp(-hazard * np.exp(scores.clip(max=50)))], axis=-1)

    def tuned(self, predictions: Floats, y: Labels) -> "Survival":
        times, hazards = baseline_hazard(predictions[:, 0], y)
        hazard = np.append(0.0, hazards)[np.searchsorted(times, self.horizon, "right")]
        cuts = np.quantile(predictions[:, 0], [1 / 3, 2 / 3]).tolist()
        return replace(self, baseline_hazard=float(hazard), cuts=cuts)

    def calls(self, predictions: Floats) -> Ints:
        return np.searchsorted(self.cuts or [-np.inf, np.inf], predictions[..., 0])

    def fold_metrics(self, predictions: Floats, units: Units) -> Floats:
        return np.concatenate(concordance.by_repeat(predictions[..., 0], units), axis=-1)

    def is_pooled(self, units: Units) -> bool:
        return concordance.needs_pooling(units)

    def estimate(self, predictions: Floats, units: Units) -> Estimate:
        return concordance.nested_estimate(predictions[..., 0], units)

    def findings(
        self,
        predictions: Floats,
        calls: Ints,
        units: Units,
        prevalence: float | None,
        adjustment: Adjustment | None,
    ) -> dict[str, Any]:
        return findings.of_risks(predictions, calls, units, self.horizon, adjustment, True)

    def on_cohort(self, predictions: Floats, calls: Ints, units: Units) -> dict[str, Any]:
        c = concordance.cohort_estimate(predictions[:, 0], units.y, units.groups)
        if np.isnan(c.value):
            return c.named(self.metric)
        figures = findings.of_risks(
            predictions[None], calls[None], units, self.horizon, None, False
        )
        return c.named(self.metric) | figures | {"horizon": self.horizon}

    def columns(self, predictions: Floats, calls: Ints) -> dict[str, Any]:
        return {
            "risk": predictions[:, 0],
            "risk_group": [RISK_GROUPS[group] for group in calls],
            "survival": predictions[:, 1],
        }

    def by_sample(self, predictions: Floats, calls: Ints, y: Labels) -> dict[str, Any]:
        columns = self.columns(predictions.mean(axis=0), findings.usual_group(calls))
        return {"time": y["time"], "event": 1 * y["event"], **columns}

    def differences(
        self, means: Floats, deviations: Floats, y: Labels
    ) -> tuple[Ints, Floats, Floats]:
        """The effect is the log hazard ratio for each deviation, after one of Newton's steps."""
        effect = correlations(means, deviations) * amount_of(y).std() * len(y) / _n_events(y)
        return np.zeros(len(means), dtype=np.int64), np.full(len(means), np.nan), effect

    def contrast_columns(self, contrasts: Ints, y: Labels) -> dict[str, Any]:
        return {}

    def effect(self, values: Floats, levels: list[str] | None, y: Labels) -> dict[str, Any]:
        """The hazard ratio is for a deviation of the values, or for a level against the rest."""
        if (trend := clearest_trend(values, levels, amount_of(y))) is None:
            return {"direction": "none", "hazard_ratio": 1.0, "c_index": 0.5}
        measure, own = trend.measure, y[trend.rows]
        unit = measure.std() if trend.words in ("falls", "rises") else 1
        (weight,) = cox.fit_cox(measure[None] / unit, own, findings.SLIGHT_RIDGE)
        return {
            "direction": f"{trend.words} with risk",
            "hazard_ratio": float(np.exp(weight)),
            "c_index": concordance.concordance(np.sign(trend.correlation) * measure, own),
        }

    def to_json(self) -> dict[str, Any]:
        return {"outcome": self.name, **vars(self)}


def _n_events(y: Labels) -> int:
    return max(int(y["event"].sum()), 1)
