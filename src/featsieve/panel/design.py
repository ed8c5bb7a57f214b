"""A study as the procedure sees it: the values, the outcome, and which samples belong together."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from featsieve.data.folds import fitting_fold_count
from featsieve.data.labels import strata_of
from featsieve.data.problem import Floats, Ints, Problem, TrainingSet
from featsieve.data.resampling import stratified_folds
from featsieve.data.scales.amounts import Amounts
from featsieve.data.scales.cohorts import cohorts_of, kinds_by_cohort
from featsieve.outcomes.outcome import Outcome, Units
from featsieve.panel.covariates import Covariates
from featsieve.panel.settings import PanelSettings
from featsieve.runtime.methods import Method
from featsieve.selection.table import selector

MOST_TO_TRAVEL = 25  # features, across cohorts, where the inner folds cannot judge larger panels


@dataclass(frozen=True, eq=False)
class Design:
    """It holds no labels. Those come with each `TrainingSet`, so that none can leak."""

    amounts: Amounts
    outcome: Outcome
    settings: PanelSettings
    measured: Ints
    """The columns that are features, ascending."""
    candidates: Ints
    """Those of them that may be in the panel."""
    covariates: Covariates
    kept: tuple[int, ...] = ()
    """Those that must be."""
    batches: Ints | None = None
    selectors: dict[str, Method] = field(default_factory=lambda: {"panel": selector("panel")})

    @property
    def problem(self) -> Problem:
        return self.amounts.problem

    @property
    def sizes(self) -> list[int]:
        n_candidates = len(self.candidates) - self.settings.reference
        if self.cohorts is not None and self.settings.k == "auto":
            n_candidates = min(n_candidates, max(MOST_TO_TRAVEL, len(self.kept)))
        return self.settings.sizes(n_candidates, len(self.kept))

    @cached_property
    def cohorts(self) -> Ints | None:
        """Each sample's. They are the batches large enough to have a scale of their own."""
        return cohorts_of(self.batches)

    @property
    def contenders(self) -> list[tuple[str, int]]:
        """Each selector at each size, smallest first."""
        return [(name, size) for size in self.sizes for name in self.selectors]

    def n_patients(self, rows: Ints) -> int:
        groups = self.problem.groups
        return len(rows) if groups is None else len(np.unique(groups[rows]))

    def inner_folds(self, training: TrainingSet, most: int, seed: int) -> Ints:
        """The fold of each of a training set's rows, with whole batches or patients left out."""
        units, strata = _of(self.problem.groups, training.rows), strata_of(training.y)
        # Two or three cohorts that are left out say too little to choose by.
        if self.cohorts is None and self._leaves_batches_out(training.rows):
            units = _of(self.batches, training.rows)
        return stratified_folds(strata, min(most, fitting_fold_count(strata, units)), seed, units)

    @cached_property
    def kinds(self) -> dict[int, str]:
        """The `scale` setting for each cohort. It rests on the range of the values alone."""
        if self.cohorts is None:
            return {0: self.settings.scale}
        rows = self.places_by_cohort(np.arange(len(self.cohorts)))
        return kinds_by_cohort(self.amounts, rows, self.measured, self.settings.scale)

    def places_by_cohort(self, rows: Ints) -> dict[int, Ints]:
        """The places among `rows` of each cohort that has any. Without cohorts, all are in 0."""
        if self.cohorts is None:
            return {0: np.arange(len(rows))}
        own = self.cohorts[rows]
        return {cohort: np.flatnonzero(own == cohort) for cohort in np.unique(own).tolist()}

    def batches_of(self, rows: Ints) -> Ints | None:
        return _of(self.batches, rows)

    def batch_terms(self, rows: Ints) -> Floats:
        """Those rows by their batches, each column with a mean of 0. No column if there is one."""
        if self.batches is None or not np.ptp(own := self.batches[rows]):
            return np.empty((len(rows), 0))
        is_in = own[:, None] == np.unique(own)
        return 2 * (is_in - is_in.mean(axis=0))

    def units(self, rows: Ints, y: Any, folds: Ints) -> Units:
        """Those rows, for judging. Where each fold is a batch, they are apart as it is."""
        batches = _of(self.batches, rows)
        if batches is None or not np.ptp(batches) or self._leaves_batches_out(rows):
            batches = None
        return Units(y, folds, _of(self.problem.groups, rows), batches)

    def _leaves_batches_out(self, rows: Ints) -> bool:
        batches = _of(self.batches, rows)
        return self.settings.splitter == "batch" and batches is not None and bool(np.ptp(batches))


def _of(numbers: Ints | None, rows: Ints) -> Ints | None:
    return None if numbers is None else numbers[rows]
