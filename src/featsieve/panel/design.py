"""Which samples belong together, and so how the panel's stages may split and relabel them."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from featsieve.data.dataset import Dataset
from featsieve.data.problem import Batch, Ints, Problem, TrainingSet
from featsieve.data.resampling import permute_labels, stratified_folds
from featsieve.evaluation.folds import Splitter, fitting_fold_count
from featsieve.runtime.threads import blocks

# What the default selectors together keep for each training set and feature: scores, orders, cuts.
BYTES_PER_SET_AND_FEATURE = 150
BASE_WORKSPACE_BYTES = 150 << 20


@dataclass(frozen=True, eq=False)
class Design:
    """A dataset, and the kind of outer folds that its study uses."""

    dataset: Dataset
    splitter: Splitter = "stratified"

    @property
    def problem(self) -> Problem:
        return self.dataset.problem

    def inner_folds(self, training: TrainingSet, most: int, seed: int) -> Ints:
        """The fold of each of a training set's rows, with whole batches or patients left out."""
        units = self._units(training.rows)
        n_folds = min(most, fitting_fold_count(training.y, units))
        return stratified_folds(training.y, n_folds, seed, units)

    def shuffled_labels(self, seed: int) -> Ints:
        """Labels without meaning. Patients trade them whole, and no label leaves its batch."""
        y, groups = self.dataset.y, self.problem.groups
        shuffled = y.copy()
        seeds = np.random.default_rng(seed).integers(1 << 31, size=len(self._strata))
        for rows, own_seed in zip(self._strata, seeds.tolist(), strict=True):
            own_groups = None if groups is None else groups[rows]
            shuffled[rows] = permute_labels(y[rows], own_seed, own_groups)
        return shuffled

    def in_batches(self, sets: Sequence[TrainingSet]) -> Iterator[Batch]:
        """The sets, as many at a time as the selectors' results fit in a job's memory."""
        workspace = BASE_WORKSPACE_BYTES + self.problem.X.nbytes // 3
        size = max(1, workspace // (BYTES_PER_SET_AND_FEATURE * self.problem.n_features))
        return (Batch(self.problem, sets[part]) for part in blocks(len(sets), size))

    def _units(self, rows: Ints) -> Ints | None:
        if self.splitter == "batch":
            names, batches = np.unique(np.array(self.dataset.batches)[rows], return_inverse=True)
            if len(names) > 1:
                return batches
        return None if self.problem.groups is None else self.problem.groups[rows]

    @cached_property
    def _strata(self) -> list[Ints]:
        """The sets of rows among which labels may move."""
        y, batches = self.dataset.y, self.dataset.batches
        if batches is None:
            return [np.arange(len(y))]
        rows_of_group = defaultdict(list)
        for row, group in enumerate(self.dataset.groups or range(len(y))):
            rows_of_group[group].append(row)
        strata: dict[Hashable, list[int]] = defaultdict(list)
        for group, rows in rows_of_group.items():
            if len(set(y[rows])) == 1:  # it trades with the patients who span the same batches
                strata[frozenset(batches[row] for row in rows)] += rows
            else:
                for row in rows:
                    strata[group, batches[row]].append(row)
        return [np.array(rows) for rows in strata.values()]
