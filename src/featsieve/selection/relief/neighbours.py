"""Each sample's nearest neighbours in every class.

Ties follow WEKA: the slots fill in row order, and then each strictly nearer sample takes the first
of the farthest slots. Where rounded distances cannot tell, float64 ones decide.
"""

from typing import NamedTuple

import numpy as np

from featsieve.data.problem import Bools, Floats, Ints
from featsieve.runtime.kernels import kernel
from featsieve.selection.relief.space import Distances, Space

EMPTY = -1


class _Choice(NamedTuple):
    slots: Ints
    """Samples by classes by neighbours."""
    farthest_taken: Floats
    """Samples by classes."""
    nearest_left: Floats
    """Samples by classes."""
    contended: Bools
    """Samples by all samples: those that held a slot at some time, or all but did."""


def nearest_by_class(space: Space, distances: Distances, y: Ints, neighbours: int) -> Ints:
    """A strip's samples by classes by neighbours; `EMPTY` where a class has too few."""
    samples = np.arange(distances.strip.start, distances.strip.stop)
    margin = 2.0 * distances.error
    choice = _choose(distances.table, samples, y, neighbours, margin)
    slots = choice.slots
    in_doubt = choice.nearest_left < choice.farthest_taken + margin
    lines = np.flatnonzero(in_doubt.any(axis=1))
    if len(lines) == 0:
        return slots
    table, samples = distances.table[lines, : len(y)].copy(), samples[lines]
    doubted = choice.contended[lines] & in_doubt[lines][:, y]
    at_the_edge = doubted & (abs(table - choice.farthest_taken[lines][:, y]) <= margin)

    def settle(wanted: Bools) -> _Choice:
        line, other = np.nonzero(wanted)
        table[line, other] = space.exact_distances(samples[line], other)
        return _choose(table, samples, y, neighbours, margin)

    choice = settle(at_the_edge)
    # In a true tie, who keeps a slot depends on who held which before: settle those as well.
    is_tie = doubted & (choice.nearest_left == choice.farthest_taken)[:, y]
    if is_tie.any():
        choice = settle(is_tie & ~at_the_edge)
    slots[lines] = choice.slots
    return slots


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
