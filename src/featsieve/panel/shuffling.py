"""Labels without meaning, made so that they keep the design: patients, batches and covariates."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from statistics import median_low

import numpy as np

from featsieve.data.labels import Labels, kind_of, strata_of
from featsieve.data.problem import Ints, TrainingSet
from featsieve.data.resampling import permute_labels
from featsieve.panel.design import Design
from featsieve.panel.given import Given, covariate_weights

SAMPLES_PER_STRATUM = 8
MOST_STRATA = 20


@dataclass(frozen=True, eq=False)
class Shuffler:
    y: Labels
    groups: Ints | None = None
    batches: Ints | None = None

    def shuffled_labels(self, seed: int) -> Labels:
        """Labels without meaning. Patients trade them whole, and no label leaves its batch."""
        y, groups = self.y, self.groups
        shuffled = y.copy()
        rng = np.random.default_rng(seed)
        if kind_of(y) != "classes":
            return y[self._shuffled_rows(rng)]
        for rows in self._strata:
            if groups is None:
                shuffled[rows] = rng.permutation(y[rows])
            else:
                shuffled[rows] = permute_labels(y[rows], rng, groups[rows])
        return shuffled

    @cached_property
    def comparable_rows(self) -> Ints:
        """The samples that a permutation test may compare.

        Patients are exchangeable only if they gave equally many samples, and often one class gives
        more. So a patient of one class brings at most as many as half of every class can match.
        """
        y, sizes = strata_of(self.y), defaultdict(list)
        for rows in filter(self._is_one_class, self._patients):
            sizes[y[rows[0]]].append(len(rows))
        most = min(map(median_low, sizes.values()), default=0)
        kept = [rows[:most] if self._is_one_class(rows) else rows for rows in self._patients]
        return np.sort(np.concatenate(kept))

    def _shuffled_rows(self, rng: np.random.Generator) -> Ints:
        """Amounts and times also differ between patients whose own differ, so those trade too."""
        sources = np.arange(len(self.y))
        blocks, firsts = self._blocks
        for rows, batches in blocks:
            within = np.argsort(batches + rng.random(rows.shape), axis=1)
            sources[rows] = np.take_along_axis(rng.permutation(rows), within, axis=1)
        return sources[firsts]

    @cached_property
    def _blocks(self) -> tuple[list[tuple[Ints, Ints]], Ints]:
        """For each set of like patients, their compared rows and the batch of each column.

        And for each row, the compared one whose label it shares.
        """
        batches = [0] * len(self.y) if self.batches is None else self.batches.tolist()
        comparable, firsts = set(self.comparable_rows.tolist()), np.arange(len(self.y))
        alike = defaultdict(list)
        for rows in self._patients:
            own = sorted((row for row in rows if row in comparable), key=batches.__getitem__)
            firsts[rows[len(own) :]] = rows[0]
            alike[self._is_one_class(rows), tuple(batches[row] for row in own)].append(own)
        return [(np.array(rows), np.array(key[1])) for key, rows in alike.items()], firsts

    @cached_property
    def _strata(self) -> list[Ints]:
        """The sets of rows among which labels may move."""
        batches = [0] * len(self.y) if self.batches is None else self.batches.tolist()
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
        groups = range(len(self.y)) if self.groups is None else self.groups.tolist()
        for row, group in enumerate(groups):
            rows_of_group[group].append(row)
        return list(rows_of_group.values())

    def _is_one_class(self, rows: list[int]) -> bool:
        return len(set(self.y[rows].tolist())) == 1


def shuffler_of(design: Design, samples: TrainingSet) -> Shuffler:
    """With covariates, labels move only among samples whose covariates predict much the same.

    That keeps the covariates' link to the outcome, so only what features add to it is broken.
    """
    strata, given = design.batches, Given.of(design, samples.rows)
    if n_terms := len(given.covariate_terms):
        weights = covariate_weights(design, samples, given)
        scores = (given.values[:, :n_terms] @ weights[1:]).round(9)
        leaning = scores.argmax(axis=1) if scores.shape[1] > 2 else np.zeros(len(scores), int)
        cells = np.c_[leaning, leaning if strata is None else strata]
        cells = np.unique(cells, axis=0, return_inverse=True)[1].ravel()
        own, steps = scores[np.arange(len(scores)), leaning], np.zeros(len(scores), dtype=np.int64)
        for rows in cells == np.unique(cells)[:, None]:
            size = rows.sum() / max(1, min(rows.sum() // SAMPLES_PER_STRATUM, MOST_STRATA))
            steps[rows] = np.searchsorted(np.sort(own[rows]), own[rows]) // size
        strata = cells * (steps.max() + 1) + steps
    return Shuffler(samples.y, design.problem.groups, strata)
