"""The best split of a node on each of some features, by information gain, and how to make it.

A node is a list of training rows with weights. A row that misses the tested value goes down every
branch, with its weight shared in proportion to the known rows'.
"""

import math
from typing import NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from featsieve.classifiers.split import Split
from featsieve.classifiers.trees.ranks import MISSING, training_ranks
from featsieve.data.problem import Floats, Ints
from featsieve.runtime.kernels import kernel

EPSILON = 1e-6  # weights and gains that differ by less are equal
# What is reported of a split, as places in a row of numbers:
GAIN = 0  # the information gained on the known rows, in bits times weight
SPLIT_INFORMATION = 1  # the entropy of the branches' sizes (missing is one), in bits times weight
N_CANDIDATES = 2  # the splits that were compared: 0 if the feature allows none
ROW_BELOW, ROW_ABOVE = 3, 4  # the training rows on either side of a numeric threshold
REPORT_SIZE = 5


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
    sides: Floats
    """Class weights left and right of a threshold, then their entropy terms."""


def prepare(split: Split, resolution: float) -> Training:
    whole_numbers = np.arange(len(split.y) + 1)
    return Training(
        split.once(training_ranks, float(resolution)),
        split.problem.n_levels[split.columns].astype(np.int64),
        split.y,
        int(split.problem.n_classes),
        whole_numbers * np.log2(np.maximum(whole_numbers, 1)),
    )


def workspace(training: Training) -> Workspace:
    size = max(len(training.y), training.n_levels.max(initial=0))
    occupied, sides = np.zeros(size // 64 + 1, np.int64), np.empty((4, training.n_classes))
    return Workspace(occupied, np.full(size, -1), np.empty(size, np.int64), sides)


@kernel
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
    ranks, n_levels, y, n_classes, terms = training
    occupied, first, following, sides = scratch
    for index, feature in enumerate(features):
        # Bucket the node's rows by rank. Walking the set bits then visits them in order.
        known, missing = 0.0, 0.0
        for label in range(n_classes):
            sides[0, label] = sides[1, label] = sides[2, label] = 0.0
        for place in range(len(rows)):
            rank = ranks[feature, rows[place]]
            if rank == MISSING:
                missing += weights[place]
                continue
            known += weights[place]
            sides[1, y[rows[place]]] += weights[place]
            occupied[rank >> 6] |= 1 << (rank & 63)
            following[place], first[rank] = first[rank], place
        class_terms = 0.0
        for label in range(n_classes):
            sides[3, label] = _term(sides[1, label], terms)
            class_terms += sides[3, label]
        entropy = _term(known, terms) - class_terms
        least = max(min_leaf, min(25.0, min_share * known)) - EPSILON
        gain, size_terms, n_candidates, below, above = 0.0, 0.0, 0, 0, 0
        left, previous = 0.0, 0
        if n_levels[feature] > 0:
            gain = entropy
        for word in range(len(occupied)):
            bits, occupied[word] = occupied[word], 0
            while bits:
                rank = 64 * word + trailing_zeros(bits)
                bits &= bits - 1
                place, first[rank] = first[rank], -1
                if n_levels[feature] > 0:
                    left = 0.0
                    while place >= 0:
                        sides[0, y[rows[place]]] += weights[place]
                        left += weights[place]
                        place = following[place]
                    for label in range(n_classes):
                        gain += _term(sides[0, label], terms)
                        sides[0, label] = 0.0
                    gain -= _term(left, terms)
                    size_terms += _term(left, terms)
                    n_candidates += left >= min_leaf - EPSILON
                    continue
                if left >= least and known - left >= least:
                    n_candidates += 1
                    sizes = _term(left, terms) + _term(known - left, terms)
                    if entropy - sizes + class_terms > gain + EPSILON * (known + missing):
                        gain, size_terms = entropy - sizes + class_terms, sizes
                        below, above = previous, rows[place]
                previous = rows[place]
                while place >= 0:
                    label, weight = y[rows[place]], weights[place]
                    left += weight
                    sides[0, label] += weight
                    sides[1, label] -= weight
                    both = _term(sides[0, label], terms) + _term(sides[1, label], terms)
                    class_terms += both - sides[3, label]
                    sides[3, label] = both
                    place = following[place]
        reports[index, GAIN] = gain
        reports[index, SPLIT_INFORMATION] = (
            _term(known + missing, terms) - size_terms - _term(missing, terms)
        )
        reports[index, N_CANDIDATES] = n_candidates >= 2 if n_levels[feature] > 0 else n_candidates
        reports[index, ROW_BELOW], reports[index, ROW_ABOVE] = below, above


@kernel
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
