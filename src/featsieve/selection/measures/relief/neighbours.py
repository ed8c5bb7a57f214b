"""Each sample's nearest neighbours in every class.

Ties follow WEKA: the slots fill in row order, and then each strictly nearer sample takes the first
of the farthest slots. Where rounded distances cannot tell, float64 ones decide.
"""

from typing import NamedTuple

import numpy as np

from featsieve.data.problem import Bools, Floats, Ints
from featsieve.runtime.kernels import kernel
from featsieve.selection.measures.relief.space import Distances, Space

EMPTY = -1
_DECIMALS = 9  # coarser than the rounding errors of a float64 sum


class _Choice(NamedTuple):
    slots: Ints
    """Samples by classes by neighbours."""
    farthest_taken: Floats
    """Samples by classes."""
    nearest_left: Floats
    """Samples by classes."""
    contended: Bools
    """Samples by all samples: those that held a slot at some time, or all but did."""


def nearest_by_class(
    space: Space, distances: Distances, y: Ints, neighbours: int, order_free: bool
) -> Ints:
    """A strip's samples by classes by neighbours; `EMPTY` where a class has too few."""
    samples = np.arange(distances.strip.start, distances.strip.stop)
    margin = 2.0 * distances.error
    first = _choose(distances.table, samples, y, neighbours, margin)
    in_doubt = first.nearest_left < first.farthest_taken + margin
    lines = np.flatnonzero(in_doubt.any(axis=1))
    if len(lines) == 0:
        return first.slots
    table, samples = distances.table[lines], samples[lines]
    at_the_edge = abs(table[:, : len(y)] - first.farthest_taken[lines][:, y]) <= margin
    contended = first.contended[lines]
    in_doubt = in_doubt[lines] & _differ(contended & at_the_edge, space.rows, y)
    doubted = contended & in_doubt[:, y]

    def settle(wanted: Bools) -> _Choice:
        if wanted.any():
            line, other = np.nonzero(wanted)
            exact = space.exact_distances(samples[line], other)
            table[line, other] = exact.round(_DECIMALS) if order_free else exact
        return _choose(table, samples, y, neighbours, margin)

    choice = settle(doubted & at_the_edge)
    # In a true tie, who keeps a slot depends on who held which before: settle those as well.
    is_tie = choice.nearest_left == choice.farthest_taken
    first.slots[lines] = settle(doubted & ~at_the_edge & is_tie[:, y]).slots
    return first.slots


def _differ(rivals: Bools, rows: Ints, y: Ints) -> Bools:
    """Samples by classes: whether the rivals are more than a bootstrap's copies of one row."""
    line, other = np.nonzero(rivals)
    some_row = np.zeros((len(rivals), y.max() + 1), dtype=np.int64)
    some_row[line, y[other]] = rows[other]
    is_another = some_row[line, y[other]] != rows[other]
    differ = np.zeros(some_row.shape, dtype=bool)
    differ[line[is_another], y[other[is_another]]] = True
    return differ


def _choose(table: Floats, samples: Ints, y: Ints, neighbours: int, margin: float) -> _Choice:
    class_counts = np.bincount(y)
    shape = len(samples), len(class_counts)
    choice = _Choice(
        np.full((*shape, min(neighbours, class_counts.max())), EMPTY),
        np.empty(shape),
        np.empty(shape),
        np.zeros((len(samples), len(y)), dtype=bool),
    )
    members, class_ends = np.argsort(y, kind="stable").astype(np.uint32), class_counts.cumsum()
    _fill_slots(table, samples, members, class_ends, margin, *choice)
    return choice


@kernel
def _fill_slots(
    table: np.ndarray,
    samples: np.ndarray,
    members: np.ndarray,
    class_ends: np.ndarray,
    margin: float,
    slots: np.ndarray,
    farthest_taken: np.ndarray,
    nearest_left: np.ndarray,
    contended: np.ndarray,
) -> None:
    held = np.empty(slots.shape[2])
    for line in range(len(samples)):
        start = 0
        for label, stop in enumerate(class_ends):
            for slot in range(len(held)):
                held[slot] = np.inf
            farthest_slot, farthest, left = 0, np.inf, np.inf
            for other in members[start:stop]:
                distance = table[line, other]
                if distance > farthest + margin or other == samples[line]:
                    continue
                contended[line, other] = True
                left = min(left, max(distance, farthest))
                if distance < farthest:
                    slots[line, label, farthest_slot], held[farthest_slot] = other, distance
                    farthest = -1.0
                    for slot in range(len(held)):
                        if held[slot] > farthest:
                            farthest_slot, farthest = slot, held[slot]
            farthest_taken[line, label], nearest_left[line, label] = farthest, left
            start = stop
