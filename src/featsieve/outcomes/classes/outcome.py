"""Classes as an `Outcome`."""

from dataclasses import dataclass, field, replace
from math import sqrt
from typing import Any

import numpy as np

from featsieve.data.labels import memberships_of
from featsieve.data.problem import Floats, Ints
from featsieve.errors import InputError
from featsieve.outcomes.classes import auc, thresholds
from featsieve.outcomes.classes.calibration import calibrate
from featsieve.outcomes.classes.cohort import cohort_figures
from featsieve.outcomes.classes.contrast import class_named, usual_positive
from featsieve.outcomes.classes.effects import effect
from featsieve.outcomes.classes.ridge_logistic import logistic_path, softmax
from featsieve.outcomes.outcome import Adjustment, Calibration, Estimate, Units

# Of the gradient's length, over the root of n. Sampling noise alone gives it about 1.
ROUGH_TOLERANCE = 0.02
FINAL_TOLERANCE = 1e-6
# A label is suspect if it was called wrong this often, at under this times its class's share.
NEARLY_ALWAYS, DOUBTED = 0.9, 0.5


@dataclass(frozen=True)
class Classes:
    """`y` holds places in `classes`. The scores are logits, and the predictions probabilities."""

    classes: list[str]
    positive: str | None = None
    """Of two classes, the case. With more, None."""
    threshold: float | None = None
    """The probability of it from which a sample is called so. With None, the likeliest wins."""
    specificity: float | None = None
    sensitivity: float | None = None
    """What the threshold is to reach. With neither, their sum is at its highest."""
    tuned_rates: list[float] | None = None
    """Its sensitivity and specificity on the predictions that it was chosen on. Optimistic."""
    merged: dict[str, str] = field(default_factory=dict)
    """The class that each label of the training file counts as, if it was not its own."""

    name = "classes"
    metric = "auc"
    chance = 0.5

    def __post_init__(self) -> None:
        if self.classes != list(dict.fromkeys(map(str, self.classes))):
            raise ValueError("classes should be a list of distinct names")
        if self.positive is not None and (
            len(self.classes) != 2 or self.positive not in self.classes
        ):
            raise ValueError("positive should be one of two classes")
        if self.threshold is not None and not (self.positive and 0 <= self.threshold <= 1):
            raise ValueError("threshold should be a probability of the positive class")

    @classmethod
    def of(cls, classes: list[str], positive: str | None = None, **more: Any) -> "Classes":
        """With two classes, `positive` is found from their names if it is not given."""
        if len(classes) == 2:
            case = (
                class_named(positive, classes, "positive") if positive else usual_positive(classes)
            )
            return cls(classes, case, **more)
        if aims := [name for name in ("specificity", "sensitivity") if more.get(name)]:
            raise InputError(
                f"--{aims[0]} takes two classes, and there are {len(classes)}. Name two with "
                "--classes, or set one against the rest with --positive."
            )
        return cls(classes, **more)

    @property
    def case(self) -> int | None:
        """The place of `positive`."""
        return None if self.positive is None else self.classes.index(self.positive)

    @property
    def n_scores(self) -> int:
        return len(self.classes)

    def memberships(self, y: Ints) -> Floats:
        return memberships_of(y)

    def ridge_for_all(self, features: Floats, y: Ints) -> float:
        return 1.0

    def fit_path(
        self,
        terms: Floats,
        y: Ints,
        widths: Ints,
        ridges: Floats,
        batches: Ints | None = None,
        is_final: bool = False,
    ) -> Floats:
        tolerance = sqrt(len(y)) * (FINAL_TOLERANCE if is_final else ROUGH_TOLERANCE)
        return logistic_path(terms, y, len(self.classes), widths, ridges, tolerance)

    def calibrate(
        self, base: Floats, gains: Floats, y: Ints, n_patients: int, batches: Ints | None = None
    ) -> Calibration:
        return calibrate(base, gains, y, n_patients)

    def predictions(self, scores: Floats) -> Floats:
        return softmax(scores)

    def tuned(self, predictions: Floats, y: Ints) -> "Classes":
        if (case := self.case) is None:
            return self
        risks, is_case = predictions[:, case], y == case
        cut = thresholds.threshold(risks, is_case, self.specificity, self.sensitivity)
        is_right = (risks >= cut) == is_case
        rates = [float(is_right[side].sum() / max(side.sum(), 1)) for side in (is_case, ~is_case)]
        return replace(self, threshold=cut, tuned_rates=rates)

    def calls(self, predictions: Floats) -> Ints:
        if self.threshold is None or (case := self.case) is None:
            return predictions.argmax(axis=-1)
        return np.where(predictions[..., case] >= self.threshold, case, 1 - case)

    def fold_metrics(self, predictions: Floats, units: Units) -> Floats:
        return np.concatenate(auc.by_repeat(predictions, units), axis=-1)

    def is_pooled(self, units: Units) -> bool:
        return units.batches is not None or any(auc.needs_pooling(units.y, f) for f in units.folds)

    def estimate(self, predictions: Floats, units: Units) -> Estimate:
        return auc.nested_estimate(predictions, units)

    def findings(
        self,
        predictions: Floats,
        calls: Ints,
        units: Units,
        prevalence: float | None,
        adjustment: Adjustment | None,
    ) -> dict[str, Any]:
        point = None
        if (case := self.case) is not None:
            is_case = units.y == case
            share = prevalence or float(is_case.mean())
            point = thresholds.operating_point(
                calls == case, is_case, units, share, self.tuned_rates
            )
        return {"accuracy": float(np.mean(calls == units.y)), "operating_point": point}

    def on_cohort(self, predictions: Floats, calls: Ints, units: Units) -> dict[str, Any]:
        return cohort_figures(predictions, calls, units.y, units.groups, self.classes, self.case)

    def columns(self, predictions: Floats, calls: Ints) -> dict[str, Any]:
        return {
            "predicted": [self.classes[label] for label in calls],
            **{f"p_{name}": own for name, own in zip(self.classes, predictions.T, strict=True)},
        }

    def by_sample(self, predictions: Floats, calls: Ints, y: Ints) -> dict[str, Any]:
        names, means = np.array(self.classes, dtype=object), predictions.mean(axis=0)
        votes, wrong = np.eye(len(names))[calls].sum(axis=0), np.mean(calls != y, axis=0)
        # A threshold that favours specificity misses cases by design, so the odds must agree.
        is_doubted = means[np.arange(len(y)), y] < DOUBTED * np.bincount(y)[y] / len(y)
        return {
            "class": names[y],
            "predicted": names[(votes + means / 2).argmax(axis=1)],
            **{f"p_{name}": own for name, own in zip(names, means.T, strict=True)},
            "wrong_share": wrong,
            "suspect": (wrong >= NEARLY_ALWAYS) & is_doubted,
        }

    def differences(
        self, means: Floats, deviations: Floats, y: Ints
    ) -> tuple[Ints, Floats, Floats]:
        """The positive class, or else the one that stands out most, against the rest."""
        labels, sizes = np.unique(y, return_counts=True)
        gaps = (means - (means @ sizes / len(y))[:, None]) * len(y) / np.maximum(len(y) - sizes, 1)
        best = np.abs(gaps * np.sqrt(sizes * (len(y) - sizes))).argmax(axis=1)
        if self.case is not None:
            best[:] = min(self.case, len(labels) - 1)
        difference = gaps[np.arange(len(gaps)), best]
        return labels[best], difference, difference / deviations

    def contrast_columns(self, contrasts: Ints, y: Ints) -> dict[str, Any]:
        return {"class": np.array(self.classes, dtype=object)[contrasts]}

    def effect(self, values: Floats, levels: list[str] | None, y: Ints) -> dict[str, Any]:
        return effect(values, levels, y, self.classes, self.case)._asdict()

    def to_json(self) -> dict[str, Any]:
        return {"outcome": self.name, **vars(self)}
