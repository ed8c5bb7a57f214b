"""Reading some columns of the matrix, and ordering them without regard to their places."""

import numpy as np

from featsieve.data.problem import Floats, Ints, Problem
from featsieve.runtime.threads import blocks, map_threads

_CELLS_AT_ONCE = 1 << 19


def read_columns(problem: Problem, rows: Ints, columns: Ints) -> Floats:
    """As `problem.values`, for ascending `columns`.

    Where they lie close, to copy all between them is faster than to pick each cell.
    """
    if len(columns) == 0 or columns[-1] - columns[0] >= 4 * len(columns):
        return problem.values(rows, columns)
    values = problem.values(rows, slice(columns[0], columns[-1] + 1))
    return values if values.shape[1] == len(columns) else values.take(columns - columns[0], axis=1)


def canonical_keys(problem: Problem, rows: Ints, columns: Ints) -> Floats | Ints:
    """A key to sort the ascending `columns` by: their names, or else a checksum of their values."""
    if problem.name_order is not None:
        return problem.name_order[columns]
    weights = 1 + np.sin(np.arange(1, len(rows) + 1))[:, None] ** 2
    checksums = np.empty(len(columns))

    def fill(part: slice) -> None:
        values = read_columns(problem, rows, columns[part])
        values[np.isnan(values)] = -np.pi
        values *= weights
        checksums[part] = values.sum(axis=0)

    map_threads(fill, blocks(len(columns), max(2, _CELLS_AT_ONCE // len(rows))))
    return checksums
