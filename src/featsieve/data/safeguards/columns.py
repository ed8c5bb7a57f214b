"""Which sample columns act as a patient or as a batch, by what they do and what they are called."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from featsieve.data.association import chance_of_link
from featsieve.data.conventions import GROUP_NAMES
from featsieve.data.labels import Labels, kind_of, strata_of
from featsieve.data.problem import Bools, Ints
from featsieve.data.readers.cells import number_of
from featsieve.data.safeguards.likeness import Likeness
from featsieve.data.safeguards.words import (
    BATCH_WORDS,
    DISEASE_WORDS,
    ID_WORDS,
    VAGUE_WORDS,
    words_of,
)

# With fewer levels than this, a column of unknown meaning is too coarse to hold out whole.
FEWEST_PATIENTS = 8
FEWEST_NAMED_PATIENTS = 3
MOST_OF_A_PATIENT = 12
LEAST_BATCH_SIZE = 2.5
# In standard errors. Less is asked of a column whose levels each hold one class, as patients do.
ALIKE, ALIKE_IF_PURE = 5.0, 3.0
# A weaker link than this cannot carry a panel past the test for signal.
BATCH_P = 0.1


class Column(NamedTuple):
    name: str
    levels: Ints
    """Each sample's level, from 0 and in the order of the values. The gaps share one."""
    is_gap: Bools
    words: frozenset[str]
    is_named_batch: bool

    @classmethod
    def of(cls, name: str, cells: Sequence[str], classes: Sequence[str]) -> "Column":
        texts, levels = np.unique(cells, return_inverse=True)
        numbers = [number_of(text) if text else -np.inf for text in texts.tolist()]
        if None not in numbers:
            levels = np.argsort(np.argsort(np.array(numbers)))[levels]
        words = words_of(name)
        are_classes = {x.lower() for x in texts} <= {x.lower() for x in classes}
        is_named = (words | words_of(texts[-1])) & BATCH_WORDS
        is_batch = bool(is_named) and not are_classes and not words & (DISEASE_WORDS | VAGUE_WORDS)
        return cls(name, levels, np.array(cells) == "", words, is_batch)

    def at(self, rows: Ints) -> "Column":
        levels = np.unique(self.levels[rows], return_inverse=True)[1]
        return self._replace(levels=levels, is_gap=self.is_gap[rows])

    @property
    def patients(self) -> Ints:
        """As the levels, but a sample with a gap is alone."""
        alone = self.levels.max() + 1 + np.arange(len(self.levels))
        return np.unique(np.where(self.is_gap, alone, self.levels), return_inverse=True)[1]

    @property
    def is_named_patient(self) -> bool:
        others = self.words - GROUP_NAMES
        return others != self.words and others <= ID_WORDS


def patient_strength(column: Column, y: Labels, likeness: Likeness, are_patients: bool) -> float:
    """Above 0 if samples that share a value of the column must stay together.

    If the samples stand for patients already, only a column that holds the class can join them.
    """
    patients = column.patients
    n_patients = len(np.unique(patients[~column.is_gap]))
    if patients.max() + 1 == len(y) or _is_batch_by_name(column, y, None):
        return 0.0
    if column.is_named_patient and n_patients >= FEWEST_NAMED_PATIENTS:
        return np.inf
    # Tissues or subtypes are alike within too. Beside classes they may be the classes' parts.
    is_kind = bool(column.words & DISEASE_WORDS) and len(y) > MOST_OF_A_PATIENT * n_patients
    if n_patients < FEWEST_PATIENTS or (is_kind and kind_of(y) != "classes"):
        return 0.0
    n_mixed = len(np.unique(np.c_[patients, strata_of(y)], axis=0)) - patients.max() - 1
    is_pure = n_mixed <= 0.1 * np.count_nonzero(np.bincount(patients) > 1)
    z_score = likeness.z_score_beside_neighbours(np.where(column.is_gap, -1, column.levels))
    return (
        z_score
        if z_score > (ALIKE_IF_PURE if is_pure else np.inf if are_patients else ALIKE)
        else 0.0
    )


def batch_strength(column: Column, y: Labels, likeness: Likeness, within: Ints | None) -> float:
    """Above 0 if the column goes with the class, `within` the batches so far, and marks the values.

    A stage or a subtype does both too, but it follows from the disease and is no artefact.
    """
    if _is_batch_by_name(column, y, within):
        return 1e6 + likeness.z_score(column.levels)
    is_coarse = column.levels.max() + 1 < FEWEST_PATIENTS  # a finer one may have made groups
    if not is_coarse or column.words & DISEASE_WORDS or not _goes_with_class(column, y, within):
        return 0.0
    n_cells = len(np.unique(np.c_[column.levels, strata_of(y)], axis=0))
    if column.words & VAGUE_WORDS and n_cells < 2 * (column.levels.max() + 1):
        return 0.0
    z_score = likeness.z_score(column.levels)
    return z_score if z_score > ALIKE else 0.0


def _is_batch_by_name(column: Column, y: Labels, within: Ints | None) -> bool:
    return column.is_named_batch and _goes_with_class(column, y, within)


def _goes_with_class(column: Column, y: Labels, within: Ints | None) -> bool:
    is_coarse = LEAST_BATCH_SIZE * (column.levels.max() + 1) <= len(y)
    return is_coarse and chance_of_link(column.levels, y, within) < BATCH_P
