"""Samples that are copies or near copies of each other, found from their values alone."""

import numpy as np

from featsieve.data.problem import Floats, Ints
from featsieve.data.safeguards.likeness import unit_rows
from featsieve.runtime.threads import blocks, map_threads

# With fewer features, two samples can be close by chance.
FEWEST_FEATURES = 20
MOST_SAMPLES = 25_000
MOST_COPIES = 24
# The gap after a sample's copies must dwarf the gaps between so many neighbours beyond it.
N_BEYOND = 6
# As shares of the distance to the nearest other sample: plainly a copy; near; and near enough
# where all other samples are about equally far.
COPY, NEAR, NEAR_ENOUGH = 0.1, 0.5, 0.85


def near_copies(profiles: Floats, y: Ints) -> list[tuple[int, int]]:
    """Pairs of rows, each of which has the other in a small set well apart from all else."""
    n_samples = len(y)
    if profiles.shape[1] < FEWEST_FEATURES or not N_BEYOND + 2 <= n_samples <= MOST_SAMPLES:
        return []
    units, class_sizes = unit_rows(profiles), np.bincount(y)
    n_nearest = min(MOST_COPIES + N_BEYOND, n_samples - 1)

    def pairs_of(part: slice) -> list[tuple[int, int]]:
        distances, rows = 1 - units[part] @ units.T, np.arange(part.start, part.stop)
        usual = np.median(distances[:, :: 1 + n_samples // 500], axis=1)
        distances[rows - part.start, rows] = np.inf
        nearest = np.partition(distances, n_nearest - 1, axis=1)[:, :n_nearest]
        nearest = np.maximum(np.sort(nearest, axis=1), 0)
        inside, outside = nearest[:, :-N_BEYOND], nearest[:, 1 : 1 - N_BEYOND]
        gaps = outside - inside
        is_apart = (gaps > 2 * (nearest[:, N_BEYOND:] - outside)) & (
            (inside < NEAR * outside)
            | ((inside < NEAR_ENOUGH * outside) & (gaps > 2 * (usual[:, None] - outside)))
        )
        # Most of a class, set apart from the rest, is what a strong signal looks like.
        is_minor = 2 * np.arange(2, gaps.shape[1] + 2) <= class_sizes[y[rows], None]
        reach = np.where((is_apart & is_minor) | (inside < COPY * outside), inside, -1).max(axis=1)
        return [(part.start + a, b) for a, b in np.argwhere(distances <= reach[:, None]).tolist()]

    parts = map_threads(pairs_of, blocks(n_samples, max(1, (1 << 22) // n_samples)))
    pairs = {pair for part in parts for pair in part}
    return sorted((a, b) for a, b in pairs if a < b and (b, a) in pairs)
