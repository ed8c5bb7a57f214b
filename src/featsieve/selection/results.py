"""What a selector returns for a batch of training sets, and the .npz file that holds it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from featsieve.data.problem import Floats, Ints
from featsieve.runtime.methods import Method

DEFAULT_SIZES = (5, 10, 25, 50)

Size = int | str
"""A number of features; "auto" where the selector sets it; "all" for no selection."""


def size_grid(k: Sequence[int] | str, n_features: int) -> list[int]:
    """The config's `k`. Its default, "auto", leaves out sizes that would select everything."""
    if not isinstance(k, str):
        return list(k)
    return [size for size in DEFAULT_SIZES if size < n_features] or [max(n_features // 2, 1)]


def sizes(method: Method, ks: Sequence[int]) -> list[Size]:
    """The sizes at which a selector is judged."""
    return sizes_of_kind(method["kind"], ks)


def sizes_of_kind(kind: str, ks: Sequence[int]) -> list[Size]:
    own_size: dict[str, list[Size]] = {"subset": ["auto"], "all": ["all"]}
    return own_size.get(kind, list(ks))


@dataclass(frozen=True, eq=False)
class Ranking:
    """Features in order of merit, a row for each training set. Any top k can be cut from it."""

    order: Ints
    """Columns, best first. A search lists only as many as it was asked for."""
    n_found: Ints
    """How many of the leading columns the selector vouches for. The rest only fill up."""
    scores: Floats | None = None
    """A ranker's score for each column."""

    @classmethod
    def of(cls, subsets: list[Ints]) -> "Ranking":
        """Lists of columns as they are, with -1 after the end of the shorter ones."""
        return cls(pad(subsets), np.array([len(subset) for subset in subsets]))

    def subsets(self, k: Size) -> list[Ints]:
        if isinstance(k, str):
            return [row[:found] for row, found in zip(self.order, self.n_found, strict=True)]
        return [row[row >= 0] for row in self.order[:, :k]]

    def found(self, place: int, k: int) -> Ints:
        """All that the selector vouches for in one training set, whatever the size."""
        return self.order[place, : self.n_found[place]]


@dataclass(frozen=True, eq=False)
class SubsetsBySize:
    """Subsets that were made for each size anew, and so need not nest."""

    columns: dict[Size, Ints]
    """For each size, the columns best first, a row for each training set; -1 pads a short row."""

    def subsets(self, k: Size) -> list[Ints]:
        return [row[row >= 0] for row in self.columns[k]]

    def found(self, place: int, k: int) -> Ints:
        row = self.columns[k][place]
        return row[row >= 0]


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
