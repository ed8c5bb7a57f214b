"""Supervised discretisation of every feature, for every training set of a batch.

`mdl` cuts again and again by Fayyad and Irani's (1993) rule, charging for the number of candidate
cuts. `best_threshold` makes the one cut with the highest information gain.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from featsieve.data.problem import Batch, Floats, Ints, Problem
from featsieve.runtime.kernels import kernel
from featsieve.runtime.parameters import check_choice
from featsieve.runtime.threads import map_threads
from featsieve.selection.measures.entropy import find_bins, measure_bins, n_log_n_table
from featsieve.selection.measures.sorting import ABSENT, column_blocks, pool_samples, sort_columns

Discretiser = Literal["mdl", "best_threshold"]
_DECIMALS = 12


@dataclass(frozen=True, eq=False)
class Cuts:
    """One training set's bins. A value that equals a cut belongs to the bin below it."""

    n_bins: Ints
    """For each feature: 1 if it is uncut, its number of levels if it is nominal."""
    n_levels: Ints
    points: Floats
    """The cut points of all numeric features, one feature after another."""

    @cached_property
    def _starts(self) -> Ints:
        return np.append(0, np.cumsum(np.where(self.n_levels > 0, 0, self.n_bins - 1)))

    def of(self, column: int) -> Floats:
        """The ascending cut points of a feature. A nominal one has none."""
        return self.points[self._starts[column] : self._starts[column + 1]]

    def encode(self, problem: Problem, rows: Ints, columns: Ints) -> NDArray[np.int32]:
        """Bin numbers, columns by rows. A missing value gets its column's `n_bins`."""
        rows, columns = np.asarray(rows, dtype=np.int64), np.asarray(columns, dtype=np.int64)
        codes = np.empty((len(columns), len(rows)), dtype=np.int32)
        facts = self.n_bins[columns], self.n_levels[columns] > 0, self._starts[columns]
        _encode(problem.values(rows, columns), *facts, self.points, codes)
        return codes


@dataclass(frozen=True, eq=False)
class Discretisation:
    """A batch's cuts, and in bits what the bins say about the class."""

    cuts: list[Cuts]
    gain: Floats
    """Training sets by features."""
    bin_entropy: Floats
    """Training sets by features."""
    class_entropy: Floats
    """Training sets by 1."""

    def gain_over(self, divisor: Floats | float) -> Floats:
        """The gain over a divisor, rounded so that equal scores tie and no gain is exactly 0."""
        ratio = self.gain / np.maximum(divisor, np.finfo(np.float64).tiny)
        return ratio.round(_DECIMALS, out=ratio)


def find_cuts(batch: Batch, discretiser: Discretiser = "mdl") -> list[Cuts]:
    """Each training set's cuts.

    Examples
    --------
    >>> from featsieve.data.arrays import as_batch
    >>> [cuts] = find_cuts(as_batch([[1], [2], [3], [4], [5], [6]], [0, 0, 0, 1, 2, 2]))
    >>> cuts.of(0)
    array([3.5, 4.5])
    """
    return batch.once(discretise, discretiser).cuts


def discretise(batch: Batch, discretiser: Discretiser) -> Discretisation:
    """Cut and measure every feature. Call it through `batch.once`, so that rankers share it."""
    check_choice("discretiser", discretiser, get_args(Discretiser))
    problem, pool = batch.problem, batch.once(pool_samples)
    labels = pool.spread([training.y for training in batch])
    class_counts = np.array([np.bincount(t.y, minlength=problem.n_classes) for t in batch])
    n_log_n = n_log_n_table(len(pool.rows))
    shape = len(batch), problem.n_features
    n_bins, gain, bin_entropy = np.empty(shape, np.int32), np.zeros(shape), np.zeros(shape)

    def cut_block(columns: slice) -> list[Floats]:
        block = sort_columns(problem, pool, columns)
        n_levels = problem.n_levels[columns].astype(np.int64)
        room = np.empty(block.values.size)
        points: list[Floats] = []
        for place in range(len(batch)):
            given = n_levels, labels[place], class_counts[place], discretiser == "mdl", n_log_n
            found = n_bins[place, columns], gain[place, columns], bin_entropy[place, columns]
            points.append(room[: _cut_columns(*block, *given, *found, room)].copy())
        return points

    points_by_block = map_threads(cut_block, column_blocks(problem, pool))
    cuts = [
        Cuts(bins, problem.n_levels, np.concatenate([[], *points]))
        for bins, *points in zip(n_bins, *points_by_block, strict=True)
    ]
    priors = class_counts / class_counts.sum(axis=1, keepdims=True)
    surprise = -np.log2(priors, out=np.zeros_like(priors), where=priors > 0)
    return Discretisation(cuts, gain, bin_entropy, (priors * surprise).sum(axis=1, keepdims=True))


@kernel
def _cut_columns(
    sorted_values: np.ndarray,
    samples: np.ndarray,
    n_known: np.ndarray,
    n_levels: np.ndarray,
    label_of_sample: np.ndarray,
    class_counts: np.ndarray,
    by_mdl: bool,
    n_log_n: np.ndarray,
    n_bins: np.ndarray,
    gain: np.ndarray,
    bin_entropy: np.ndarray,
    points: np.ndarray,
) -> int:
    """Fill in the last four arrays for one training set, and return the number of cut points."""
    room = len(label_of_sample) + 1
    values, labels = np.empty(room, np.float64), np.empty(room, np.uint32)
    ends, counts = np.empty(room, np.uint32), np.empty((2, len(class_counts)), np.uint32)
    gains = np.empty(room, np.int64)
    n_points = 0
    for column in range(len(n_known)):
        n = np.intp(0)  # with a literal, Numba would compile `find_bins` twice
        for place in range(n_known[column]):
            label = label_of_sample[samples[column, place]]
            values[np.uint64(n)], labels[np.uint64(n)] = sorted_values[column, place], label
            n += label != ABSENT
        if n_levels[column]:
            n_bins[column], n_filled = n_levels[column], 0
            for place in range(1, n + 1):
                ends[n_filled] = place
                n_filled += place == n or values[place - 1] < values[place]
        else:
            n_bins[column] = n_filled = find_bins(
                values, labels, n, by_mdl, n_log_n, counts, gains, ends
            )
            for end in ends[: n_filled - 1]:
                midway = values[end - 1] / 2 + values[end] / 2
                points[n_points] = midway if midway < values[end] else values[end - 1]
                n_points += 1
        if n_filled > 1:
            measures = measure_bins(labels, ends[:n_filled], class_counts, counts)
            gain[column], bin_entropy[column] = measures
    return n_points


@kernel
def _encode(
    values: np.ndarray,
    n_bins: np.ndarray,
    is_nominal: np.ndarray,
    starts: np.ndarray,
    points: np.ndarray,
    codes: np.ndarray,
) -> None:
    for column in range(codes.shape[0]):
        for row in range(codes.shape[1]):
            value, code = values[row, column], 0
            if np.isnan(value):
                code = n_bins[column]
            elif is_nominal[column]:
                code = int(value)
            else:
                for point in range(starts[column], starts[column] + n_bins[column] - 1):
                    code += value > points[point]
            codes[column, row] = code
