"""Some columns' values, read in pieces that stay in the processor's cache."""

from collections.abc import Callable

from featsieve.data.columns import read_columns
from featsieve.data.problem import Floats, Ints, Problem
from featsieve.runtime.threads import blocks, map_threads

_CELLS_PER_TILE = 1 << 19
_FEWEST_COLUMNS = 128  # memory is slow to hand over shorter stretches of a row


def for_each_tile(
    problem: Problem, rows: Ints, columns: Ints, work: Callable[[slice, Floats], None]
) -> None:
    """Call `work(places, values)` on the threads, for stretches of the ascending `columns`."""
    map_threads(
        lambda places: work(places, read_columns(problem, rows, columns[places])),
        blocks(len(columns), max(_CELLS_PER_TILE // len(rows), _FEWEST_COLUMNS)),
    )
