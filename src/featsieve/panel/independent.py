"""Rows that are independent of each other, made from samples of which patients gave several."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from featsieve.data.labels import kind_of
from featsieve.data.problem import Floats, Ints, TrainingSet
from featsieve.data.scales.kinds import SAMPLED_COLUMNS, numeric_columns
from featsieve.data.scales.learning import Scaled
from featsieve.panel.design import Design


@dataclass(frozen=True, eq=False)
class IndependentRows:
    """A patient's samples of one outcome are averaged into a cell, and the cells then combined.

    Where patients are paired, the rows are contrasts within a patient. Otherwise they are one cell
    of each patient, weighted by its precision.
    """

    averaging: Any = None
    """Cells by samples, sparse. None where each sample is a patient."""
    combining: Any = None
    """Rows by cells, sparse."""

    @classmethod
    def of(cls, design: Design, samples: TrainingSet, scaled: Scaled) -> Self:
        if (groups := design.problem.groups) is None:
            return cls()
        from scipy.sparse import csr_array

        labels = np.unique(samples.y, return_inverse=True)[1]
        cells, cell_of = np.unique(np.c_[groups, labels], axis=0, return_inverse=True)
        averaging = csr_array((np.ones(len(groups)), (cell_of.ravel(), np.arange(len(groups)))))
        patients, labels = cells.T
        n_cells, class_sizes = np.bincount(patients), np.bincount(labels)
        are_classes = kind_of(samples.y) == "classes"
        n_unpaired = np.sort(class_sizes)[-2:][0] if are_classes else len(n_cells)
        if 2 * np.count_nonzero(n_cells > 1) >= n_unpaired:
            rows, columns, weights = _contrasts_within(patients)
        else:
            rarest_first = np.lexsort((class_sizes[labels], patients))
            columns = rarest_first[np.unique(patients[rarest_first], return_index=True)[1]]
            rows, sizes = np.arange(len(columns)), averaging.sum(axis=1)[columns]
            likeness = _likeness(averaging, scaled, design, samples)
            weights = (likeness + (1 - likeness) / sizes) ** -0.5
        return cls(averaging, csr_array((weights, (rows, columns)), (rows.max() + 1, len(cells))))

    def combined(self, values: Floats) -> Floats:
        """From samples by columns to rows by columns. A row is NaN if a cell of it is empty."""
        if self.averaging is None:
            return values
        return self.combining @ _cell_means(self.averaging, values)


def _cell_means(averaging: Any, values: Floats) -> Floats:
    with np.errstate(invalid="ignore"):
        return (averaging @ np.nan_to_num(values)) / (averaging @ (1.0 - np.isnan(values)))


def _contrasts_within(patients: Ints) -> tuple[Ints, Ints, Floats]:
    """Helmert's: each later cell against the mean of its patient's earlier ones."""
    firsts, entries = np.searchsorted(patients, patients), []
    for row, cell in enumerate(np.flatnonzero(firsts < np.arange(len(patients))).tolist()):
        count = cell - firsts[cell]
        length = (count * (count + 1)) ** 0.5
        entries += [(row, earlier, -1 / length) for earlier in range(firsts[cell], cell)]
        entries.append((row, cell, count / length))
    rows, columns, weights = map(np.array, zip(*entries, strict=True))
    return rows, columns, weights


def _likeness(averaging: Any, scaled: Scaled, design: Design, samples: TrainingSet) -> float:
    """The share of a typical feature's variance that a patient's samples have in common."""
    values = scaled.read(
        samples.rows, numeric_columns(scaled.amounts, design.measured, SAMPLED_COLUMNS)
    )
    values = values[:, np.fmax.reduce(values) > np.fmin.reduce(values)]
    n_repeats = averaging.shape[1] - averaging.shape[0]
    if not n_repeats or not values.size:
        return 1.0
    within = np.nanmean(
        (values - averaging.T @ np.nan_to_num(_cell_means(averaging, values))) ** 2, axis=0
    )
    shares = within * len(values) / n_repeats / np.nanvar(values, axis=0)
    return float(np.clip(1 - np.median(shares), 0, 1))
