"""A matrix as its file had it, even if `--transform` has since been applied."""

from dataclasses import dataclass

import numpy as np

from featsieve.data.columns import read_columns
from featsieve.data.dataset import Dataset
from featsieve.data.problem import Floats, Ints, Problem


@dataclass(frozen=True, eq=False)
class Amounts:
    """Counts per million hide each sample's depth, and a model needs to know it."""

    problem: Problem
    transform: str = "none"
    totals: Floats | None = None
    """Each sample's counts before `log_cpm`, where they are known."""
    gaps_were_zeros: bool = False
    has_undetected: bool = False
    """Whether its file, or the model's, had words such as Undetermined, which qPCR writes."""
    were_blanked: bool = False
    """Whether some training values were taken away, to even out the gaps."""

    @classmethod
    def of(cls, dataset: Dataset) -> "Amounts":
        totals = None if dataset.totals is None else np.array(dataset.totals)
        were_zeros = "0" in dataset.read_options.get("missing", [])
        has_undetected = "undetected" in dataset.read_options
        return cls(dataset.problem, dataset.transform, totals, were_zeros, has_undetected)

    def read(self, rows: Ints, columns: Ints) -> Floats:
        """A writable float64 copy."""
        if (np.diff(columns) > 0).all():
            values = read_columns(self.problem, rows, columns)
        else:
            values = self.problem.values(rows, columns)
        if self.transform == "none":
            return values
        amounts = np.exp2(values) - 1
        if self.totals is not None:
            amounts *= self.totals[rows, None] / 1e6
        whole = np.rint(amounts)
        rounding = 64 * np.finfo(self.problem.X.dtype).eps * whole
        np.copyto(amounts, whole, where=np.abs(amounts - whole) <= rounding)
        return np.where(self.problem.n_levels[columns] == 0, amounts, values)
