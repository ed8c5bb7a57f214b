"""A labelled matrix with its names, as `read_dataset` returns it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from featsieve.data.display import display_names, symbols_in
from featsieve.data.labels import Labels, kind_of
from featsieve.data.problem import Batch, Floats, Ints, Problem, TrainingSet


class NominalMask(np.ndarray):
    """True for each nominal feature. It also carries their numbers of declared levels.

    A level that no sample has still counts in ReliefF and naive Bayes, and `X` cannot show it.
    """

    n_levels: Ints | None = None

    @classmethod
    def of(cls, n_levels: Ints) -> "NominalMask":
        mask = (n_levels > 0).view(cls)
        mask.n_levels = n_levels
        return mask

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        """What is computed from a mask is a plain array or number."""
        return np.asarray(array)[()]


@dataclass(frozen=True, eq=False)
class Dataset:
    X: Floats
    """Samples by features. NaN is missing; a nominal feature holds its level's number."""
    y: Labels
    """Each sample's class, as a place in `classes`; or its amount; or its `event` and `time`."""
    classes: list[str]
    """In an ARFF's declared order; sorted otherwise. Empty for other outcomes."""
    feature_names: list[str]
    sample_ids: list[str]
    levels: dict[int, list[str]] = field(default_factory=dict)
    """The level names of each nominal column."""
    annotation: dict[str, list[str]] = field(default_factory=dict)
    """Text about each feature, such as its gene symbol, by column name."""
    groups: list[str] | None = None
    """Each sample's patient."""
    batches: list[str] | None = None
    """Each sample's batch."""
    transform: str = "none"
    """The per-sample transform that `X` has been through: none, log2 or log_cpm."""
    notes: list[str] = field(default_factory=list)
    """How the file was read, and what was left out."""
    sample_columns: dict[str, list[str]] = field(default_factory=dict)
    """All that is known of each sample besides its features, as text. A gap is empty."""
    roles: dict[str, str] = field(default_factory=dict)
    """Which sample columns are the `target` (or time), `event`, `group` and the `batch`."""
    read_options: dict[str, Any] = field(default_factory=dict)
    """The options that say what the file's cells mean, so that a model can read its like."""
    totals: list[float] | None = None
    """Each sample's counts before `log_cpm`."""
    safeguards: list[str] | None = None
    """What was done against false results, in words. None until the study has looked."""
    barred: list[int] = field(default_factory=list)
    """The columns that no panel may hold."""
    left_out: dict[str, int] = field(default_factory=dict)
    """How many of the file's samples are not here, for each reason."""
    merged: dict[str, str] = field(default_factory=dict)
    """If classes were merged or dropped: the class that each of the file's has become."""

    def __post_init__(self) -> None:
        if self.kind == "classes" and not self.classes and (self.y >= 0).any():
            object.__setattr__(self, "y", self.y.astype(np.float64))  # amounts that are whole

    def subset(self, rows: Ints, reason: str) -> "Dataset":
        """Those samples. `reason` says why the others are left out."""
        if len(rows) == len(self.y):
            return self

        def cut(items: Any) -> Any:
            return items and [items[row] for row in rows.tolist()]

        return replace(
            self,
            X=self.X[rows],
            y=self.y[rows],
            sample_columns={name: cut(cells) for name, cells in self.sample_columns.items()},
            left_out=self.left_out | {reason: len(self.y) - len(rows)},
            **{
                name: cut(vars(self)[name])
                for name in ("sample_ids", "groups", "batches", "totals")
            },
        )

    @property
    def kind(self) -> str:
        """Of the outcome: classes, continuous or survival."""
        return "classes" if self.classes else kind_of(self.y)

    @property
    def symbols(self) -> Sequence[str]:
        """As `display_names`, but one that repeats is left as it is."""
        return symbols_in(self.annotation) or self.feature_names

    @cached_property
    def display_names(self) -> list[str]:
        """For people: each feature's symbol, if the annotation has one, else its name."""
        return display_names(self.feature_names, self.annotation)

    @cached_property
    def n_levels(self) -> Ints:
        counts = np.zeros(self.X.shape[1], dtype=np.int64)
        counts[list(self.levels)] = [max(len(names), 1) for names in self.levels.values()]
        return counts

    @property
    def is_left_as_written(self) -> bool:
        """Whether the user asked in so many words for no transform."""
        return self.read_options.get("transform") == "none"

    @property
    def nominal(self) -> NominalMask:
        return NominalMask.of(self.n_levels)

    @cached_property
    def problem(self) -> Problem:
        groups = None if self.groups is None else np.unique(self.groups, return_inverse=True)[1]
        name_order = alphabetical_places(self.feature_names)
        return Problem(self.X, self.n_levels, len(self.classes), groups, name_order)

    def outcome_in_words(self) -> str:
        """Such as "22 normal, 40 tumour"."""
        y = self.y
        if self.kind == "survival":
            n_events = int(y["event"].sum())
            return f"{n_events:,} with the event, {len(y) - n_events:,} censored"
        if self.kind == "continuous":
            return f"{self.roles.get('target', 'target')} from {y.min():.4g} to {y.max():.4g}"
        return ", ".join(f"{np.sum(y == x):,} {name}" for x, name in enumerate(self.classes))

    def summary(self) -> dict[str, Any]:
        """What a report says of it."""
        sizes = np.bincount(self.y, minlength=len(self.classes)).tolist() if self.classes else []
        return {
            "n_samples": len(self.y),
            "n_features": len(self.feature_names),
            "outcome": self.kind,
            "outcome_in_words": self.outcome_in_words(),
            "class_sizes": dict(zip(self.classes, sizes, strict=True)),
            "n_groups": len(set(self.groups or [])),
            "n_batches": len(set(self.batches or [])),
            "transform": self.transform,
            "ignored": self.read_options.get("ignore", []),
            "left_out": self.left_out,
            "merged": {old: new for old, new in self.merged.items() if old != new},
            "safeguards": self.safeguards or [],
            "notes": self.notes,
        }

    def all_samples(self, seed: int = 0) -> Batch:
        """A batch of one training set that holds every sample."""
        return Batch(self.problem, [TrainingSet(np.arange(len(self.y)), self.y, seed)])


def alphabetical_places(names: list[str]) -> Ints:
    return np.argsort(sorted(range(len(names)), key=names.__getitem__))
