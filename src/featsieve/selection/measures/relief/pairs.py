"""The pairs of samples that count towards a score, listed in an order that suits the cache."""

from typing import NamedTuple

import numpy as np

from featsieve.data.problem import Floats, Ints
from featsieve.runtime.kernels import kernel
from featsieve.runtime.threads import blocks
from featsieve.selection.measures.relief.differences import PANEL, TILE

_PAIRS_AT_ONCE = 1 << 15


class Pairs(NamedTuple):
    samples: Ints
    """The samples that are in some pair."""
    sample_weights: Floats
    """For each of them, the sum of its pairs' weights."""
    ends: Ints
    """Pairs by 2: places in `samples`."""
    weights: Floats
    """Padded with zeros to a multiple of `TILE`."""


def list_pairs(table: Floats, strip: slice) -> list[Pairs]:
    """The pairs that have a weight in a strip's table. Mutual neighbours become one pair.

    Tall data gives several lists, each with few enough samples for the cache.
    """
    n_lines, n_samples = table.shape
    ends, weights = np.empty((table.size + TILE, 2), np.uint32), np.empty(table.size + TILE)
    n_pairs = _gather(table, strip.start, ends, weights)
    padded = n_pairs + -n_pairs % TILE
    ends[n_pairs:padded], weights[n_pairs:padded] = strip.start, 0
    parts = blocks(padded, len(weights) if n_lines == n_samples else _PAIRS_AT_ONCE)
    return [_among_themselves(ends[part], weights[part], n_samples) for part in parts]


def _among_themselves(ends: Ints, weights: Floats, n_samples: int) -> Pairs:
    samples, sample_weights = np.empty(n_samples, np.int64), np.zeros(n_samples)
    n_used = _renumber(ends, weights, np.full(n_samples, -1), samples, sample_weights)
    return Pairs(samples[:n_used], sample_weights[:n_used], ends, weights)


@kernel
def _gather(table: np.ndarray, first: int, ends: np.ndarray, weights: np.ndarray) -> int:
    n_lines, n_samples = table.shape
    for line in range(n_lines):
        for earlier in range(line):
            table[earlier, first + line] += table[line, first + earlier]
            table[line, first + earlier] = 0
    n_pairs = np.uint32(0)
    for panel in range(0, n_samples, PANEL):
        for line in range(n_lines):
            part = table[line, panel : panel + PANEL]
            n_weighted = 0
            for step in range(len(part)):
                n_weighted += part[step] != 0
            for step in range(len(part) if n_weighted else 0):
                ends[n_pairs, 0], ends[n_pairs, 1] = first + line, panel + step
                weights[n_pairs] = part[step]
                n_pairs = np.uint32(n_pairs + (part[step] != 0))
    return int(n_pairs)


@kernel
def _renumber(
    ends: np.ndarray,
    weights: np.ndarray,
    place_of: np.ndarray,
    samples: np.ndarray,
    sample_weights: np.ndarray,
) -> int:
    n_samples = 0
    for pair in range(len(ends)):
        for end in range(2):
            sample = ends[pair, end]
            if place_of[sample] < 0:
                place_of[sample], samples[n_samples] = n_samples, sample
                n_samples += 1
            ends[pair, end] = place_of[sample]
            sample_weights[place_of[sample]] += weights[pair]
    return n_samples
