"""What a selector returns for a batch of training sets, and the .npz file that holds it."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from featsieve.data.problem import Floats, Ints

Size = int | str
"""A number of features; "auto" where the selector sets it; "all" for no selection."""


@dataclass(frozen=True, eq=False)
class Ranking:
    """Features in order of merit, a row for each training set. Any top k can be cut from it."""

    order: Ints
    """Columns, best first. A search lists only as many as it was asked for."""
    n_found: Ints
    """How many of the leading columns the selector vouches for. The rest only fill up."""
    scores: Floats | None = None
    """A ranker's score for each column."""

    def subsets(self, k: Size) -> list[Ints]:
        if k == "auto":
            return [row[:found] for row, found in zip(self.order, self.n_found, strict=True)]
        return list(self.order[:, : int(k)])


@dataclass(frozen=True, eq=False)
class SubsetsBySize:
    """Subsets that were made for each size anew, and so need not nest."""

    columns: dict[Size, Ints]
    """For each size, the columns best first, a row for each training set; -1 pads a short row."""

    def subsets(self, k: Size) -> list[Ints]:
        return [row[row >= 0] for row in self.columns[k]]


Selection = Ranking | SubsetsBySize


def pad(subsets: list[Ints]) -> Ints:
    """Subsets of unequal size as rows of one array, filled with -1."""
    padded = np.full((len(subsets), max(map(len, subsets))), -1, dtype=np.int32)
    for row, subset in zip(padded, subsets, strict=True):
        row[: len(subset)] = subset
    return padded


def save_selection(selection: Selection, path: str | Path) -> None:
    if isinstance(selection, Ranking):
        arrays = {name: array for name, array in vars(selection).items() if array is not None}
    else:
        arrays = {f"k_{k}": columns for k, columns in selection.columns.items()}
    np.savez(path, allow_pickle=False, **arrays)


def load_selection(path: str | Path, with_scores: bool = False) -> Selection:
    with np.load(path) as file:
        if "order" in file:
            scores = file.get("scores") if with_scores else None
            return Ranking(file["order"], file["n_found"], scores)
        sizes = [name.removeprefix("k_") for name in file]
        return SubsetsBySize({int(k) if k.isdigit() else k: file[f"k_{k}"] for k in sizes})
