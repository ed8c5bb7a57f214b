"""Some columns' values, read in pieces that stay in the processor's cache."""

from collections.abc import Callable

from featsieve.data.problem import Floats, Ints, Problem
from featsieve.runtime.threads import blocks, map_threads

_CELLS_PER_TILE = 1 << 19
_FEWEST_COLUMNS = 128  # memory is slow to hand over shorter stretches of a row


def for_each_tile(
    problem: Problem, rows: Ints, columns: Ints, work: Callable[[slice, Floats], None]
) -> None:
    """Call `work(places, values)` on the threads, for stretches of the ascending `columns`."""
    map_threads(
        lambda places: work(places, _read(problem, rows, columns[places])),
        blocks(len(columns), max(_CELLS_PER_TILE // len(rows), _FEWEST_COLUMNS)),
    )


def _read(problem: Problem, rows: Ints, columns: Ints) -> Floats:
    """Where the columns lie close, to copy all between them is faster than to pick each cell."""
    first, end = columns[0], columns[-1] + 1
    if end - first > 4 * len(columns):
        return problem.values(rows, columns)
    values = problem.values(rows, slice(first, end))
    return values if end - first == len(columns) else values.take(columns - first, axis=1)
