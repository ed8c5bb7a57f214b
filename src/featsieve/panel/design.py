"""Which samples belong together, and so how the panel's stages may split and relabel them."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median_low

import numpy as np

from featsieve.data.dataset import Dataset
from featsieve.data.folds import Splitter, fitting_fold_count
from featsieve.data.problem import Batch, Ints, Problem, TrainingSet
from featsieve.data.resampling import permute_labels, stratified_folds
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
    def comparable_rows(self) -> Ints:
        """The samples that a permutation test may compare.

        Patients are exchangeable only if they gave equally many samples, and often one class gives
        more. So a patient of one class brings at most as many as half of every class can match.
        """
        y, sizes = self.dataset.y, defaultdict(list)
        for rows in filter(self._is_one_class, self._patients):
            sizes[y[rows[0]]].append(len(rows))
        most = min(map(median_low, sizes.values()), default=0)
        kept = [rows[:most] if self._is_one_class(rows) else rows for rows in self._patients]
        return np.sort(np.concatenate(kept))

    @cached_property
    def _strata(self) -> list[Ints]:
        """The sets of rows among which labels may move."""
        batches = self.dataset.batches or [""] * len(self.dataset.y)
        comparable = set(self.comparable_rows.tolist())
        strata: dict[Hashable, list[int]] = defaultdict(list)
        for patient, rows in enumerate(self._patients):
            if self._is_one_class(rows):  # it trades with those who have as many in each batch
                compared = tuple(sorted(batches[row] for row in rows if row in comparable))
                strata[frozenset(batches[row] for row in rows), compared] += rows
            else:
                for row in rows:
                    strata[patient, batches[row]].append(row)
        return [np.array(rows) for rows in strata.values()]

    @cached_property
    def _patients(self) -> list[list[int]]:
        """Each patient's rows. Without groups, each sample is a patient."""
        rows_of_group = defaultdict(list)
        for row, group in enumerate(self.dataset.groups or range(len(self.dataset.y))):
            rows_of_group[group].append(row)
        return list(rows_of_group.values())

    def _is_one_class(self, rows: list[int]) -> bool:
        return len(set(self.dataset.y[rows])) == 1
