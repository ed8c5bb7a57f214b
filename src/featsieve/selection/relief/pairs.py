"""The pairs of samples that count towards a score, listed in an order that suits the cache."""

from typing import NamedTuple

import numpy as np

from featsieve.data.problem import Floats, Ints
from featsieve.runtime.kernels import kernel
from featsieve.selection.relief.differences import PANEL, TILE


class Pairs(NamedTuple):
    samples: Ints
    """The samples that are in some pair."""
    sample_weights: Floats
    """For each of them, the sum of its pairs' weights."""
    ends: Ints
    """Pairs by 2: places in `samples`."""
    weights: Floats
    """Padded with zeros to a multiple of `TILE`."""


def list_pairs(table: Floats, strip: slice) -> Pairs:
    """The pairs that have a weight in a strip's table. Mutual neighbours become one pair."""
    room = table.size + TILE
    ends, weights = np.empty((room, 2), np.uint32), np.empty(room)
    samples, sample_weights = np.empty(table.shape[1], np.int64), np.zeros(table.shape[1])
    n_pairs = _gather(table, strip.start, ends, weights)
    place_of = np.full(table.shape[1], -1)
    n_samples = _renumber(ends[:n_pairs], weights, place_of, samples, sample_weights)
    padded = n_pairs + -n_pairs % TILE
    ends[n_pairs:padded], weights[n_pairs:padded] = 0, 0
    return Pairs(samples[:n_samples], sample_weights[:n_samples], ends[:padded], weights[:padded])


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
    return n_pairs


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
