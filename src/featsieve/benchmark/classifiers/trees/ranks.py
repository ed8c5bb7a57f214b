"""The training rows as small integers, which are sorted once for every node of every tree."""

from functools import partial

import numpy as np

from featsieve.benchmark.classifiers.split import Block, Split
from featsieve.data.columns import canonical_keys
from featsieve.data.problem import Floats, Ints
from featsieve.runtime.kernels import kernel

MISSING = -1


def training_ranks(split: Split, resolution: float) -> Ints:
    """Features by rows: a level's number, a value's place among the distinct ones, or MISSING.

    Values within `resolution` of the next lower one share its place. Ranks take two bytes each
    where they can: half the size of a float32 matrix.
    """
    largest = max(len(split.y), split.problem.n_levels[split.columns].max(initial=0))
    dtype = np.int16 if largest <= np.iinfo(np.int16).max else np.int32
    ranks = np.empty((len(split.columns), len(split.y)), dtype=dtype)
    done = 0
    for part in split.map_blocks(partial(_block_ranks, resolution=resolution)):
        ranks[done : done + len(part)] = part
        done += len(part)
    return ranks


def canonical_order(split: Split) -> Ints:
    """The split's features in an order that does not depend on the order of the file's columns."""
    keys = canonical_keys(split.problem, split.training.rows, split.columns)
    return np.argsort(keys, kind="stable")


def _block_ranks(block: Block, resolution: float) -> Ints:
    values = block.train.T.copy()
    values[np.isnan(values)] = np.inf  # NumPy's vectorised sort is only for arrays with no NaN
    return _ranks(values, values.argsort(axis=1), block.n_levels, float(resolution))


@kernel
def _ranks(values: Floats, order: Ints, n_levels: Ints, resolution: float) -> Ints:
    ranks = np.empty(values.shape, dtype=np.int32)
    for feature in range(len(values)):
        place, previous = -1, -np.inf
        for row in order[feature]:
            value = values[feature, row]
            place += previous + resolution < value
            previous = value
            if value == np.inf:
                ranks[feature, row] = MISSING
            else:
                ranks[feature, row] = int(value) if n_levels[feature] > 0 else place
    return ranks
