"""An amount as an `Outcome`."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from featsieve.data.labels import memberships_of
from featsieve.data.problem import Floats, Ints
from featsieve.outcomes.continuous import accuracy
from featsieve.outcomes.continuous.ridge import calibrate, likeliest_ridge, ridge_path
from featsieve.outcomes.outcome import Adjustment, Calibration, Estimate, Units
from featsieve.outcomes.trends import clearest_trend, correlations

LEVEL = 0.9  # of the prediction interval
# A prediction may leave the training range by this share of it.
REACH = 0.25


@dataclass(frozen=True)
class Continuous:
    """The score is the prediction. It comes with the two ends of its interval."""

    target: str = "target"
    half_width: float | None = None
    """Of the prediction interval."""
    limits: list[float] | None = None
    """The lowest and the highest prediction."""

    name = "continuous"
    metric = "r2"
    chance = 0.0
    n_scores = 1

    def __post_init__(self) -> None:
        if self.half_width is not None and not 0 <= self.half_width < np.inf:
            raise ValueError("half_width should be a number from 0")
        if self.limits is not None and not (len(self.limits) == 2 and np.diff(self.limits) >= 0):
            raise ValueError("limits should be the lowest and the highest prediction")

    def memberships(self, y: Floats) -> Floats:
        return memberships_of(y)

    def ridge_for_all(self, features: Floats, y: Floats) -> float:
        return likeliest_ridge(features, y) / len(y)

    def fit_path(
        self,
        terms: Floats,
        y: Floats,
        widths: Ints,
        ridges: Floats,
        batches: Ints | None = None,
        is_final: bool = False,
    ) -> Floats:
        """A ridge counts for each sample, so that a fold's slope suits the fit to all of them."""
        return ridge_path(terms, y, widths, ridges * len(y))[..., None]

    def calibrate(
        self, base: Floats, gains: Floats, y: Floats, n_patients: int, batches: Ints | None = None
    ) -> Calibration:
        return calibrate(base, gains, y, n_patients)

    def predictions(self, scores: Floats) -> Floats:
        values = scores if self.limits is None else scores.clip(self.limits[0], self.limits[1])
        margin = np.nan if self.half_width is None else self.half_width
        return np.concatenate([values, values - margin, values + margin], axis=-1)

    def tuned(self, predictions: Floats, y: Floats) -> "Continuous":
        low, high = float(y.min() - REACH * np.ptp(y)), float(y.max() + REACH * np.ptp(y))
        half_width = accuracy.half_width(predictions[:, 0].clip(low, high) - y, LEVEL)
        return replace(self, half_width=half_width, limits=[low, high])

    def calls(self, predictions: Floats) -> Ints:
        """There are no classes or groups."""
        return np.zeros(predictions.shape[:-1], dtype=np.int64)

    def fold_metrics(self, predictions: Floats, units: Units) -> Floats:
        return accuracy.by_fold(predictions[..., 0], units)

    def is_pooled(self, units: Units) -> bool:
        return False

    def estimate(self, predictions: Floats, units: Units) -> Estimate:
        return accuracy.r_squared(predictions[..., 0], units)

    def findings(
        self,
        predictions: Floats,
        calls: Ints,
        units: Units,
        prevalence: float | None,
        adjustment: Adjustment | None,
    ) -> dict[str, Any]:
        return accuracy.error_figures(predictions, units, LEVEL, is_nested=True)

    def on_cohort(self, predictions: Floats, calls: Ints, units: Units) -> dict[str, Any]:
        r2 = Estimate(np.nan, np.nan, np.nan)
        if np.ptp(units.y):
            r2 = accuracy.r_squared(predictions[None, :, 0], units, is_nested=False)
        figures = accuracy.error_figures(predictions[None], units, LEVEL, is_nested=False)
        return r2.named(self.metric) | figures | {"half_width": self.half_width}

    def columns(self, predictions: Floats, calls: Ints) -> dict[str, Any]:
        return dict(zip(["predicted", "low", "high"], predictions.T, strict=True))

    def by_sample(self, predictions: Floats, calls: Ints, y: Floats) -> dict[str, Any]:
        means = predictions.mean(axis=0)
        return {"observed": y, **self.columns(means, calls[0]), "error": means[:, 0] - y}

    def differences(
        self, means: Floats, deviations: Floats, y: Floats
    ) -> tuple[Ints, Floats, Floats]:
        """The change for each deviation of the amount, and the correlation."""
        change = (means[:, 1] - means[:, 0]) / 2
        return np.zeros(len(means), dtype=np.int64), change, correlations(means, deviations)

    def contrast_columns(self, contrasts: Ints, y: Floats) -> dict[str, Any]:
        return {}

    def effect(self, values: Floats, levels: list[str] | None, y: Floats) -> dict[str, Any]:
        if (trend := clearest_trend(values, levels, y)) is None:
            return {"direction": "none", "correlation": 0.0}
        direction = f"{trend.words} with {self.target}"
        return {"direction": direction, "correlation": trend.correlation}

    def to_json(self) -> dict[str, Any]:
        return {"outcome": self.name, **vars(self)}
