"""Classes as an `Outcome`."""

from dataclasses import dataclass
from math import sqrt
from typing import Any

import numpy as np

from featsieve.data.problem import Floats, Ints
from featsieve.outcomes.classes import auc
from featsieve.outcomes.classes.calibration import calibrate
from featsieve.outcomes.classes.effects import effect
from featsieve.outcomes.classes.ridge_logistic import logistic_path, softmax
from featsieve.outcomes.outcome import Calibration, Estimate, Units

# Of the gradient's length, over the root of n. Sampling noise alone gives it about 1.
ROUGH_TOLERANCE = 0.02
FINAL_TOLERANCE = 1e-6


@dataclass(frozen=True)
class Classes:
    """`y` holds places in `classes`. The scores are logits, and the predictions probabilities."""

    classes: list[str]

    name = "classes"
    metric = "auc"
    chance = 0.5

    def __post_init__(self) -> None:
        if self.classes != list(dict.fromkeys(map(str, self.classes))):
            raise ValueError("classes should be a list of distinct names")

    @property
    def n_scores(self) -> int:
        return len(self.classes)

    def strata(self, y: Ints) -> Ints:
        return y

    def memberships(self, y: Ints) -> Floats:
        return 1.0 * (y[:, None] == np.flatnonzero(np.bincount(y)))

    def fit_path(
        self, terms: Floats, y: Ints, widths: Ints, ridges: Floats, is_final: bool = False
    ) -> Floats:
        tolerance = sqrt(len(y)) * (FINAL_TOLERANCE if is_final else ROUGH_TOLERANCE)
        return logistic_path(terms, y, len(self.classes), widths, ridges, tolerance)

    def calibrate(self, base: Floats, gains: Floats, y: Ints, n_patients: int) -> Calibration:
        return calibrate(base, gains, y, n_patients)

    def predictions(self, scores: Floats) -> Floats:
        return softmax(scores)

    def calls(self, predictions: Floats) -> Ints:
        return predictions.argmax(axis=-1)

    def fold_metrics(self, predictions: Floats, units: Units) -> Floats:
        return np.concatenate(auc.by_repeat(predictions, units), axis=-1)

    def is_pooled(self, units: Units) -> bool:
        return units.batches is not None or any(auc.needs_pooling(units.y, f) for f in units.folds)

    def estimate(self, predictions: Floats, units: Units) -> Estimate:
        return auc.nested_estimate(predictions, units)

    def effect(self, values: Floats, levels: list[str] | None, y: Ints) -> dict[str, Any]:
        return effect(values, levels, y, self.classes)._asdict()

    def to_json(self) -> dict[str, Any]:
        return {"outcome": self.name, **vars(self)}
