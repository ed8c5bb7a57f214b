"""Euclidean distances on range-scaled features, for the two nearest-neighbour classifiers.

scikit-learn's distances have no nominal features and neither rule for missing values.
"""

from collections.abc import Iterator
from functools import partial
from typing import Literal

import numpy as np

from featsieve.benchmark.classifiers.split import Block, Split
from featsieve.data.preprocessing import fill_values
from featsieve.data.problem import Bools, Floats, Ints
from featsieve.errors import InputError
from featsieve.runtime.kernels import kernel
from featsieve.runtime.threads import blocks

Missing = Literal["impute", "farthest"]
Ranges = Literal["training", "running"]

MAX_DISTANCES = 1 << 21  # held at once


def squared_distances(split: Split, missing: Missing, ranges: Ranges) -> Iterator[Floats]:
    """Test rows by training rows, in as many runs of test rows as memory calls for."""
    runs = blocks(len(split.test_rows), max(1, MAX_DISTANCES // len(split.y)))
    if len(runs) <= 1:
        yield split.once(_between, (0, len(split.test_rows)), missing, ranges)
    else:
        yield from (_between(split, (run.start, run.stop), missing, ranges) for run in runs)


def as_near_as(squares: Floats, limit: Floats, tie_tolerance: float) -> Bools:
    """True where a squared distance is at most its row's `limit`, or all but equal to it."""
    if not tie_tolerance >= 0:
        raise InputError(f"tie_tolerance must be at least 0, not {tie_tolerance}.")
    return squares <= limit * (1 + tie_tolerance)


def _between(split: Split, run: tuple[int, int], missing: Missing, ranges: Ranges) -> Floats:
    return split.sum_over_blocks(partial(_in_block, run=run, missing=missing, ranges=ranges))


def _in_block(block: Block, run: tuple[int, int], missing: Missing, ranges: Ranges) -> Floats:
    train, test = block.train, block.test[: run[1]]
    if missing == "impute":
        fill = fill_values(train, block.n_levels)
        train, test = (np.where(np.isnan(rows), fill, rows) for rows in (train, test))
    return _sum_squares(train.T.copy(), test, block.n_levels, run[0], ranges == "running")


@kernel
def _sum_squares(train: Floats, test: Floats, n_levels: Ints, first: int, widen: bool) -> Floats:
    """`train` is features by rows. Test rows before `first` serve only to widen the ranges."""
    distances = np.zeros((len(test) - first, train.shape[1]))
    scaled = np.empty(train.shape[1])
    for feature in range(len(train)):
        column = train[feature]
        if n_levels[feature] > 0:
            for row in range(first, len(test)):
                level, totals = test[row, feature], distances[row - first]
                for other in range(len(column)):
                    totals[other] += 0.0 if column[other] == level else 1.0
            continue
        low, high = np.inf, -np.inf
        for value in column:
            low, high = value if value < low else low, value if value > high else high
        is_stale = True
        for row in range(len(test)):
            value = test[row, feature]
            if widen and (value < low or value > high):
                low, high, is_stale = min(low, value), max(high, value), True
            if row < first:
                continue
            span = high - low if high > low else np.inf  # a constant feature scales to 0
            if is_stale:
                for other in range(len(column)):
                    scaled[other] = (column[other] - low) / span
                is_stale = False
            _add_squared_differences(distances[row - first], scaled, (value - low) / span)
    return distances


@kernel
def _add_squared_differences(totals: Floats, scaled: Floats, value: float) -> None:
    """A missing value lies at the farther end of 0..1 from the other one."""
    if np.isnan(value):
        for other in range(len(scaled)):
            known = scaled[other]
            gap = 1.0 if np.isnan(known) else known if known > 0.5 else 1 - known
            totals[other] += gap * gap
    else:
        farthest = max(value, 1 - value)
        for other in range(len(scaled)):
            gap = farthest if np.isnan(scaled[other]) else scaled[other] - value
            totals[other] += gap * gap
