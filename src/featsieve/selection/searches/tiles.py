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

    def read(places: slice) -> None:
        first, last = columns[places.start], columns[places.stop - 1]
        is_unbroken = last - first == places.stop - places.start - 1
        work(
            places, problem.values(rows, slice(first, last + 1) if is_unbroken else columns[places])
        )

    map_threads(read, blocks(len(columns), max(_CELLS_PER_TILE // len(rows), _FEWEST_COLUMNS)))
