"""The best split of a node on each of some features, by information gain, and how to make it.

A node is a list of training rows with weights. A row that misses the tested value goes down every
branch, with its weight shared in proportion to the known rows'.
"""

import math
from typing import NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from featsieve.benchmark.classifiers.split import Split
from featsieve.benchmark.classifiers.trees.ranks import MISSING, training_ranks
from featsieve.data.problem import Floats, Ints
from featsieve.runtime.kernels import kernel

EPSILON = 1e-6  # weights and gains that differ by less are equal
# What is reported of a split, as places in a row of numbers:
GAIN = 0  # the information gained on the known rows, in bits times weight
SPLIT_INFORMATION = 1  # the entropy of the branches' sizes (missing is one), in bits times weight
N_CANDIDATES = 2  # the splits that were compared: 0 if the feature allows none
ROW_BELOW, ROW_ABOVE = 3, 4  # the training rows on either side of a numeric threshold
REPORT_SIZE = 5

# For the inner loops, which allocate nothing: calls with no reference counts and no copied tuples.
in_place_kernel = kernel(_nrt=False, forceinline=True)


class Training(NamedTuple):
    """A training set in the form that the kernels take."""

    ranks: Ints
    n_levels: Ints
    y: Ints
    n_classes: int
    entropy_terms: Floats
    """n log2 n for each whole n."""


class Workspace(NamedTuple):
    """Scratch arrays for one thread. Between searches, `occupied` is 0 and `first` is -1."""

    occupied: Ints
    """A bit for each rank that the node holds."""
    first: Ints
    """For each rank, the place in the node of one of its rows."""
    following: Ints
    """For each place in the node, the next place with the same rank, or -1."""
    places: Ints
    """The places in the node of the known values, lowest first."""
    left: Floats
    """Each class's weight up to the threshold."""
    right: Floats
    term_of_class: Floats


class _SortedNode(NamedTuple):
    """A node as one feature sees it."""

    ranks: Ints
    y: Ints
    rows: Ints
    weights: Floats
    places: Ints
    known: float
    """The weight of the rows in `places`."""
    size: float


def prepare(split: Split, resolution: float) -> Training:
    whole_numbers = np.arange(len(split.y) + 1.0)
    return Training(
        split.once(training_ranks, float(resolution)),
        split.problem.n_levels[split.columns].astype(np.int64),
        split.y,
        int(split.problem.n_classes),
        whole_numbers * np.log2(np.maximum(whole_numbers, 1)),
    )


def workspace(training: Training) -> Workspace:
    size = max(len(training.y), training.n_levels.max(initial=0))
    occupied = np.zeros(size // 64 + 1, dtype=np.int64)
    return Workspace(occupied, *np.full((3, size), -1), *np.empty((3, training.n_classes)))


@in_place_kernel
def search_splits(
    training: Training,
    scratch: Workspace,
    features: Ints,
    rows: Ints,
    weights: Floats,
    min_leaf: float,
    min_share: float,
    reports: Floats,
) -> None:
    """Fill a row of `reports` for each feature.

    Two branches must weigh `min_leaf`. Each side of a threshold must also hold `min_share` of
    the known weight, though never more than 25 rows for that reason.
    """
    terms, size = training.entropy_terms, 0.0
    for weight in weights:
        size += weight
    for index, feature in enumerate(features):
        ranks = training.ranks[feature]
        places = scratch.places[: _sort_known(ranks, rows, scratch)]
        known = 0.0
        for label in range(training.n_classes):
            scratch.left[label] = scratch.right[label] = 0.0
        for place in places:
            known += weights[place]
            scratch.right[training.y[rows[place]]] += weights[place]
        node = _SortedNode(ranks, training.y, rows, weights, places, known, size)
        if training.n_levels[feature] > 0:
            _split_by_level(node, scratch, terms, min_leaf, reports[index])
        else:
            least = max(min_leaf, min(25.0, min_share * known))
            _split_at_threshold(node, scratch, terms, least, reports[index])
        reports[index, SPLIT_INFORMATION] += _term(size, terms) - _term(size - known, terms)


@in_place_kernel
def _sort_known(ranks: Ints, rows: Ints, scratch: Workspace) -> int:
    """Fill `scratch.places` and return their number. A bucket sort, which skips empty buckets."""
    occupied, first, following, places = scratch[:4]
    for place, row in enumerate(rows):
        rank = ranks[row]
        if rank != MISSING:
            occupied[rank >> 6] |= 1 << (rank & 63)
            following[place], first[rank] = first[rank], place
    n_known = 0
    for word in range(len(occupied)):
        bits, occupied[word] = occupied[word], 0
        while bits:
            rank = 64 * word + trailing_zeros(bits)  # type: ignore[call-arg]
            bits &= bits - 1
            place, first[rank] = first[rank], -1
            while place >= 0:
                places[n_known], place = place, following[place]
                n_known += 1
    return n_known


@in_place_kernel
def _split_by_level(
    node: _SortedNode, scratch: Workspace, terms: Floats, least: float, report: Floats
) -> None:
    ranks, y, rows, weights, places, known, _ = node
    branch = scratch.left
    class_terms, size_terms, size, n_large = 0.0, 0.0, 0.0, 0
    for index, place in enumerate(places):
        branch[y[rows[place]]] += weights[place]
        size += weights[place]
        if index + 1 == len(places) or ranks[rows[places[index + 1]]] != ranks[rows[place]]:
            for label in range(len(branch)):
                class_terms += _term(branch[label], terms)
                branch[label] = 0.0
            size_terms += _term(size, terms)
            n_large += size >= least - EPSILON
            size = 0.0
    for total in scratch.right:
        class_terms -= _term(total, terms)
    report[GAIN] = _term(known, terms) - size_terms + class_terms
    report[SPLIT_INFORMATION], report[N_CANDIDATES] = -size_terms, n_large >= 2
    report[ROW_BELOW] = report[ROW_ABOVE] = 0


@in_place_kernel
def _split_at_threshold(
    node: _SortedNode, scratch: Workspace, terms: Floats, least: float, report: Floats
) -> None:
    """Move rows from right to left. Each move changes only its own class's entropy terms."""
    ranks, y, rows, weights, places, known, size = node
    left, right, term_of_class = scratch[4:]
    for label in range(len(right)):
        term_of_class[label] = _term(right[label], terms)
    unsplit, class_terms, left_size = _term(known, terms), 0.0, 0.0
    best_gain, best_size_terms, n_candidates, below, above = 0.0, 0.0, 0, 0, 0
    for index in range(len(places) - 1):
        row, next_row = rows[places[index]], rows[places[index + 1]]
        label, weight = y[row], weights[places[index]]
        left_size += weight
        left[label] += weight
        right[label] -= weight
        term = _term(left[label], terms) + _term(right[label], terms)
        class_terms += term - term_of_class[label]
        term_of_class[label] = term
        if ranks[row] != ranks[next_row] and min(left_size, known - left_size) >= least - EPSILON:
            n_candidates += 1
            size_terms = _term(left_size, terms) + _term(known - left_size, terms)
            gain = unsplit - size_terms + class_terms
            if gain > best_gain + EPSILON * size:
                best_gain, best_size_terms, below, above = gain, size_terms, row, next_row
    report[GAIN], report[SPLIT_INFORMATION] = best_gain, -best_size_terms
    report[N_CANDIDATES], report[ROW_BELOW], report[ROW_ABOVE] = n_candidates, below, above


@in_place_kernel
def _term(weight: float, whole_terms: Floats) -> float:
    """weight * log2(weight): looked up, unless missing values have made it a fraction."""
    whole = int(weight)
    if whole == weight:
        return whole_terms[whole]
    return weight * math.log2(weight) if weight > EPSILON else 0.0


@kernel
def distribute(
    ranks: Ints, n_levels: int, row_below: int, rows: Ints, weights: Floats
) -> tuple[Ints, Floats, Ints]:
    """Send rows down the branches of a test on one feature, whose `ranks` these are.

    Returns the branches' rows and weights end to end, and where each branch starts and stops.
    """
    n_branches = n_levels if n_levels > 0 else 2
    branch_of = np.empty(len(rows), dtype=np.int64)
    sizes = np.zeros(n_branches)
    known, n_missing = 0.0, 0
    for place, row in enumerate(rows):
        if ranks[row] == MISSING:
            branch_of[place] = MISSING
            n_missing += 1
        else:
            branch_of[place] = ranks[row] if n_levels > 0 else ranks[row] > ranks[row_below]
            sizes[branch_of[place]] += weights[place]
            known += weights[place]
    capacity = len(rows) + n_missing * (n_branches - 1)
    new_rows, new_weights = np.empty(capacity, dtype=np.int64), np.empty(capacity)
    edges, filled = np.empty(n_branches + 1, dtype=np.int64), 0
    for branch in range(n_branches):
        edges[branch] = filled
        share = sizes[branch] / known if known > EPSILON else 1 / n_branches
        for place, own in enumerate(branch_of):
            if own == branch or (own == MISSING and share > EPSILON):
                new_rows[filled] = rows[place]
                new_weights[filled] = weights[place] * (1.0 if own == branch else share)
                filled += 1
    edges[n_branches] = filled
    return new_rows, new_weights, edges
