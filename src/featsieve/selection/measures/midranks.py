"""Ranks of a sorted feature, in which tied samples share the mean of their places."""

from featsieve.data.problem import Floats, Ints
from featsieve.runtime.kernels import kernel
from featsieve.selection.measures.sorting import ABSENT


@kernel
def double_ranks(
    values: Floats, samples: Ints, n_known: int, labels: Ints, ranks: Ints
) -> tuple[int, float]:
    """Write twice each sample's rank, or 0 if it has no value. Return n and the sum of squares."""
    n_ranked, tie_cubes, start = 0, 0.0, 0
    while start < n_known:
        stop, n_tied = start, 0
        while stop < n_known and values[stop] == values[start]:
            n_tied += labels[samples[stop]] != ABSENT
            stop += 1
        for place in range(start, stop):
            ranks[samples[place]] = 2 * n_ranked + n_tied + 1
        n_ranked += n_tied
        tie_cubes += float(n_tied) ** 3
        start = stop
    for place in range(n_known, len(samples)):
        ranks[samples[place]] = 0
    return n_ranked, (float(n_ranked) ** 3 - tie_cubes) / 12
