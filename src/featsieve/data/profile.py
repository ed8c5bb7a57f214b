"""What the checks need to know of a matrix, gathered in one pass over blocks of its columns."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from featsieve.data.dataset import Dataset
from featsieve.data.problem import Bools, Floats, Ints
from featsieve.runtime.threads import blocks, map_threads

_BLOCK_CELLS = 1 << 20
_FEWEST_STEPS = 11


@dataclass(frozen=True)
class Profile:
    """Each field has a value for each feature, but the last has one for each sample."""

    lowest: Floats
    highest: Floats
    is_whole: Bools
    """Whether all its values are whole numbers."""
    spells_class: Bools
    """Whether it has one value for each class, and no two share one. Events count as a class."""
    n_missing: Ints
    n_missing_in_sample: Ints


def profile_of(dataset: Dataset) -> Profile:
    y = dataset.y["event"] if dataset.kind == "survival" else dataset.y
    y = np.zeros(len(y)) if dataset.kind == "continuous" else y
    class_rows = [np.flatnonzero(y == label) for label in np.unique(y)]
    n_missing_in_sample = np.zeros(len(dataset.y), dtype=np.int64)
    parts = []
    for part in map_threads(
        lambda x: _profile_block(dataset.X[:, x], class_rows), _blocks(dataset)
    ):
        parts.append(part[:-1])
        n_missing_in_sample += part[-1]
    lowest, highest, is_whole, spells_class, n_missing = map(
        np.concatenate, zip(*parts, strict=True)
    )
    return Profile(lowest, highest, is_whole, spells_class, n_missing, n_missing_in_sample)


def in_order_of(dataset: Dataset, values: Floats) -> Bools:
    """Which features never fall as `values` rise, or never rise, over more steps than by chance."""
    order = np.argsort(values)

    def in_block(columns: slice) -> Bools:
        steps = np.diff(dataset.X[order, columns], axis=0)
        rises, falls = (steps > 0).sum(axis=0), (steps < 0).sum(axis=0)
        return (np.minimum(rises, falls) == 0) & (rises + falls >= _FEWEST_STEPS)

    return np.concatenate(map_threads(in_block, _blocks(dataset)))


def identical_samples(dataset: Dataset) -> list[list[int]]:
    """The sets of rows that agree in every feature. Most data need only their first block."""
    sets = [list(range(len(dataset.y)))]
    for columns in _blocks(dataset):
        refined: dict[tuple[int, bytes], list[int]] = {}
        for number, rows in enumerate(sets):
            block = dataset.X[rows, columns] + 0.0  # turns -0 into 0
            block[np.isnan(block)] = np.nan  # one bit pattern for all that are missing
            for row, values in zip(rows, block, strict=True):
                refined.setdefault((number, values.tobytes()), []).append(row)
        sets = [rows for rows in refined.values() if len(rows) > 1]
    return sets


def _blocks(dataset: Dataset) -> list[slice]:
    n_samples, n_features = dataset.X.shape
    return blocks(n_features, max(1, _BLOCK_CELLS // n_samples))


def _profile_block(block: Floats, class_rows: Sequence[Ints]) -> tuple[np.ndarray, ...]:
    lows, highs = np.empty((2, len(class_rows), block.shape[1]))
    for label, rows in enumerate(class_rows):
        own = block[rows]
        lows[label], highs[label] = np.fmin.reduce(own), np.fmax.reduce(own)
    lowest, highest = np.fmin.reduce(lows), np.fmax.reduce(highs)
    are_apart = (np.diff(np.sort(lows, axis=0), axis=0) > 0).all(axis=0)
    spells_class = (lows == highs).all(axis=0) & are_apart & (len(class_rows) > 1)
    is_whole = (lowest % 1 == 0) & (highest % 1 == 0)
    if is_whole.any():
        is_whole &= ~(block > np.floor(block)).any(axis=0)
    is_missing = np.isnan(block)
    if not is_missing.any():
        none = [np.zeros(length, dtype=np.int64) for length in block.shape[::-1]]
        return lowest, highest, is_whole, spells_class, *none
    return lowest, highest, is_whole, spells_class, is_missing.sum(axis=0), is_missing.sum(axis=1)
