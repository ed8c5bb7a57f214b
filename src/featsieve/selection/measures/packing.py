"""Each bin of each feature as a set of samples, one bit a sample.

Samples are grouped by class, and each class starts a new 64-bit word. Counting the samples of a
class that two bins share is then an AND and a bit count over a few words.
"""

from typing import Literal, NamedTuple, get_args

import numpy as np

from featsieve.data.problem import Batch, Floats, Ints, Problem, TrainingSet
from featsieve.runtime.kernels import kernel
from featsieve.runtime.parameters import check_choice, check_count
from featsieve.selection.measures.discretisation import Cuts, find_cuts
from featsieve.selection.measures.ranges import value_ranges
from featsieve.selection.measures.tiles import for_each_tile

Binning = Literal["mdl", "equal_width"]


class PackedBins(NamedTuple):
    """The features that take at least two bins in one training set. Missing is one more bin."""

    columns: Ints
    """Each feature's column in the matrix."""
    spans: Ints
    """For each feature, its first line of `bits` and the line after its last."""
    bits: Ints
    """Bins by words. Line 0 holds every sample."""
    class_edges: Ints
    """The word at which each class starts, and the end of the last."""


def cuts_for(batch: Batch, discretiser: Binning, bins: int) -> list[Cuts] | list[int]:
    """What `pack` needs for each training set: its MDL cuts, or a number of equal bins."""
    check_choice("discretiser", discretiser, get_args(Binning))
    check_count("bins", bins, least=2)
    return batch.once(find_cuts, "mdl") if discretiser == "mdl" else [bins] * len(batch)


def pack(problem: Problem, training: TrainingSet, cuts: Cuts | int) -> PackedBins:
    is_nominal = problem.n_levels > 0
    n_bins = cuts.n_bins if isinstance(cuts, Cuts) else np.where(is_nominal, problem.n_levels, cuts)
    columns = np.flatnonzero(n_bins > 1)
    n_bins = n_bins[columns].astype(np.int64)
    ends = 1 + np.cumsum(n_bins + 1)
    spans = np.column_stack([ends - n_bins - 1, ends])
    word_edges, class_edges = _words(training.y)
    bits = np.empty((ends.max(initial=1), class_edges[-1]), dtype=np.uint64)
    bits[0] = ~np.uint64(0) >> (64 - np.diff(word_edges)).astype(np.uint64)

    def pack_tile(places: slice, values: Floats) -> None:
        steps = np.arange(n_bins[places].max() + 1.0)[:, None]
        if isinstance(cuts, Cuts):
            floors = _listed_floors(cuts, columns[places], len(steps))
        else:
            least, most = value_ranges(values)
            floors = least + steps * ((most - least) / cuts)
        floors = np.where(is_nominal[columns[places]], steps - 0.5, floors)
        floors[0] = -np.inf
        above = np.zeros((len(word_edges) - 1, *floors.shape), dtype=np.uint64)
        _mark_above(values, floors, word_edges, above)
        _store_bins(above, spans[places], bits)

    by_class = training.rows[np.argsort(training.y, kind="stable")]
    for_each_tile(problem, by_class, columns, pack_tile)
    varies = spans[:, 1] > spans[:, 0]
    return PackedBins(columns[varies], spans[varies], bits, class_edges)


def _words(y: Ints) -> tuple[Ints, Ints]:
    """The sample at which each word starts, and the word at which each class does; with ends."""
    word_edges, class_edges = [0], [0]
    for size in np.unique(y, return_counts=True)[1].tolist():
        end = word_edges[-1] + size
        word_edges += [*range(word_edges[-1] + 64, end, 64), end]
        class_edges.append(len(word_edges) - 1)
    return np.array(word_edges), np.array(class_edges)


def _listed_floors(cuts: Cuts, columns: Ints, n_floors: int) -> Floats:
    """Bins by columns: the cut below each bin."""
    floors = np.full((n_floors, len(columns)), np.inf)
    for line, column in zip(floors.T, columns.tolist(), strict=True):
        points = cuts.of(column)
        line[1 : len(points) + 1] = points
    return floors


@kernel
def _mark_above(values: Floats, floors: Floats, word_edges: Ints, above: Ints) -> None:
    """For each word, bin and feature, the samples above the bin's floor. NaN is above none."""
    for word in range(len(word_edges) - 1):
        for row in range(word_edges[word], word_edges[word + 1]):
            bit = np.uint64(1) << np.uint64(row - word_edges[word])
            for code in range(len(floors) - 1):
                for feature in range(values.shape[1]):
                    is_above = values[row, feature] > floors[code, feature]
                    above[word, code, feature] |= bit if is_above else np.uint64(0)


@kernel
def _store_bins(above: Ints, spans: Ints, bits: Ints) -> None:
    """Write the bins that hold a sample, and shorten `spans` to them; to nothing for a constant."""
    for feature in range(len(spans)):
        first = line = spans[feature, 0]
        n_bins = spans[feature, 1] - first - 1
        for code in range(n_bins):
            held = np.uint64(0)
            for word in range(len(above)):
                higher = above[word, code + 1, feature] if code + 1 < n_bins else np.uint64(0)
                bits[line, word] = above[word, code, feature] & ~higher
                held |= bits[line, word]
            line += held != 0
        missing = np.uint64(0)
        for word in range(len(above)):
            bits[line, word] = bits[0, word] & ~above[word, 0, feature]
            missing |= bits[line, word]
        spans[feature, 1] = line + (missing != 0) if line - first > 1 else first
