"""What the panel's procedure needs to know of a kind of outcome. A new kind is a folder here."""

from dataclasses import fields
from importlib import import_module
from typing import Any, NamedTuple, Protocol

from featsieve.data.problem import Floats, Ints

# name: its class, in the module `outcome` of the folder of that name.
OUTCOMES = {"classes": "Classes", "continuous": "Continuous", "survival": "Survival"}
GIVEN_RIDGE = 1.0  # on covariates and batches, whatever the features' ridge


class Estimate(NamedTuple):
    """A figure with its 95% interval."""

    value: float
    low: float
    high: float

    def to_json(self) -> dict[str, float]:
        return {"estimate": self.value, "low": self.low, "high": self.high}

    def named(self, metric: str) -> dict[str, float]:
        return {metric: self.value, f"{metric}_low": self.low, f"{metric}_high": self.high}


class Units(NamedTuple):
    """The samples that predictions are judged on."""

    y: Any
    folds: Ints
    """Each sample's test fold, a row for each repeat."""
    groups: Ints | None = None
    batches: Ints | None = None
    """Samples are compared within these only."""
    left_out: int = -1
    """A fold that a pooled metric is to do without."""


class Calibration(NamedTuple):
    """Each array has a value for each candidate model."""

    slopes: Floats
    """What to multiply its scores by."""
    losses: Floats
    """Its squared error, as a share of that of the model without features."""


class Adjustment(NamedTuple):
    """What it takes to set the panel's own score beside the covariates."""

    alone: Floats
    """The held-out predictions of the panel without them."""
    terms: Floats
    """Samples by the covariates' terms."""


class Outcome(Protocol):
    """A model gives each sample some linear scores, and `predictions` says what those mean."""

    name: str
    metric: str
    chance: float
    """The metric without any signal."""

    @property
    def n_scores(self) -> int: ...

    def memberships(self, y: Any) -> Floats:
        """Samples by two or more poles, each row summing to 1. Features are to tell them apart."""

    def ridge_for_all(self, features: Floats, y: Any) -> float:
        """The penalty of the model that takes every feature. `features` is samples by terms."""

    def fit_path(
        self,
        terms: Floats,
        y: Any,
        widths: Ints,
        ridges: Floats,
        batches: Ints | None = None,
        is_final: bool = False,
    ) -> Floats:
        """Ridge models on the leading `widths` of `terms`, which is terms by samples.

        The first width is the number of terms that are given, and those are penalised lightly.
        The result is ridges by widths by (the intercept, then the terms) by scores. The given terms
        include the `batches`' offsets, which are all that most models need of them.
        """

    def calibrate(
        self, base: Floats, gains: Floats, y: Any, n_patients: int, batches: Ints | None = None
    ) -> Calibration:
        """From held-out scores: those without features, and what each candidate adds to them."""

    def predictions(self, scores: Floats) -> Floats: ...

    def tuned(self, predictions: Floats, y: Any) -> "Outcome":
        """With whatever `calls` needs, such as a threshold, from held-out predictions."""

    def calls(self, predictions: Floats) -> Ints:
        """Each sample's class or risk group."""

    def fold_metrics(self, predictions: Floats, units: Units) -> Floats:
        """From (..., repeats, samples, scores), the metric of each part that has one."""

    def is_pooled(self, units: Units) -> bool:
        """Whether those parts join several folds."""

    def estimate(self, predictions: Floats, units: Units) -> Estimate:
        """The metric that the model from all samples will have."""

    def findings(
        self,
        predictions: Floats,
        calls: Ints,
        units: Units,
        prevalence: float | None,
        adjustment: Adjustment | None,
    ) -> dict[str, Any]:
        """What else estimate.json says of the held-out predictions and calls."""

    def on_cohort(self, predictions: Floats, calls: Ints, units: Units) -> dict[str, Any]:
        """What validation.json says of a fixed model, on labelled samples that it never saw."""

    def columns(self, predictions: Floats, calls: Ints) -> dict[str, Any]:
        """Samples' predictions as a table's columns."""

    def by_sample(self, predictions: Floats, calls: Ints, y: Any) -> dict[str, Any]:
        """The columns of held_out.tsv."""

    def differences(self, means: Floats, deviations: Floats, y: Any) -> tuple[Ints, Floats, Floats]:
        """From features by poles: the number of each one's contrast, its difference, its effect."""

    def contrast_columns(self, contrasts: Ints, y: Any) -> dict[str, Any]:
        """Those numbers, as columns of features.tsv."""

    def effect(self, values: Floats, levels: list[str] | None, y: Any) -> dict[str, Any]:
        """How one feature goes with the outcome, as columns of panel.tsv. `direction` is first."""

    def to_json(self) -> dict[str, Any]:
        """`outcome`, which is its name, and the keywords that make it again."""


def outcome_from_json(document: dict[str, Any]) -> Outcome:
    """The outcome in a document that holds its `to_json`, among other keys."""
    if (name := document["outcome"]) not in OUTCOMES:
        raise ValueError(f"there is no outcome '{name}'")
    kind = getattr(import_module(f"{__package__}.{name}.outcome"), OUTCOMES[name])
    return kind(
        **{part.name: document[part.name] for part in fields(kind) if part.name in document}
    )
