"""A random forest of unpruned trees that split by information gain.

The trees take nominal features and missing values as C4.5 does, which scikit-learn's cannot. On a
small panel its forest also takes ten to fifty times as long, nearly all of it outside the trees.

References
----------
Breiman (2001). Random forests. Machine Learning 45.
"""

import math
from typing import Literal

import numpy as np

from featsieve.benchmark.classifiers.split import Split
from featsieve.benchmark.classifiers.trees import splits
from featsieve.benchmark.classifiers.trees.ranks import canonical_order
from featsieve.benchmark.classifiers.trees.splits import (
    EPSILON,
    GAIN,
    N_CANDIDATES,
    REPORT_SIZE,
    ROW_ABOVE,
    ROW_BELOW,
    Training,
    Workspace,
    distribute,
    search_splits,
)
from featsieve.benchmark.classifiers.trees.tree import Trees, midpoints
from featsieve.data.problem import Floats, Ints
from featsieve.errors import InputError
from featsieve.runtime.kernels import kernel
from featsieve.runtime.seeds import derive_seed
from featsieve.runtime.threads import blocks, map_threads

# Trees grow in groups, a thread to each, that try about this many values at their roots.
GROUP_CELLS = 1 << 18


def classify(split: Split, trees: int = 100, features: Literal["sqrt", "log2"] = "sqrt") -> Floats:
    """The mean, over the trees, of the class shares in the leaf that each test row reaches.

    Parameters
    ----------
    features
        How many of p features a node tries: the root of p, or log2(p) + 1. It draws more only
        while none gains anything.
    """
    if trees < 1:
        raise InputError(f"random_forest's trees must be at least 1, not {trees}.")
    training, order = splits.prepare(split, 0.0), split.once(canonical_order)
    n_tried = max(1, math.isqrt(len(order)) if features == "sqrt" else len(order).bit_length())

    def predict(group: slice) -> Floats:
        seed = derive_seed(split.training.seed, "random_forest", group.start)
        grown = _grow_group(split, training, order, group.stop - group.start, n_tried, seed)
        return grown.summed_probabilities(split.problem, split.test_rows)

    groups = blocks(trees, max(1, GROUP_CELLS // (n_tried * len(split.y))))
    return np.sum(map_threads(predict, groups), axis=0) / trees


def _grow_group(
    split: Split, training: Training, order: Ints, n_trees: int, n_tried: int, seed: int
) -> Trees:
    capacity, n_nodes = n_trees * len(split.y), 0
    while n_nodes == 0:  # with nominal or missing values, there is no telling how many there are
        tests, counts = np.zeros((5, capacity), np.int64), np.zeros((capacity, training.n_classes))
        scratch = splits.workspace(training)
        n_nodes = _grow(training, scratch, order.copy(), n_trees, n_tried, seed, tests, counts)
        capacity *= 4
    feature, row_below, row_above, first_child, n_children = tests[:, :n_nodes]
    column, rows = split.columns[feature].astype(np.int64), split.training.rows
    threshold = midpoints(*(split.problem.X[rows[side], column] for side in (row_below, row_above)))
    threshold[training.n_levels[feature] > 0] = np.nan
    return Trees(n_trees, column, threshold, first_child, n_children, counts[:n_nodes])


@kernel
def _grow(
    training: Training,
    scratch: Workspace,
    features: Ints,
    n_trees: int,
    n_tried: int,
    seed: int,
    tests: Ints,
    counts: Floats,
) -> int:
    """Fill `tests` and `counts`. Returns the number of nodes, or 0 if there is no room for them."""
    np.random.seed(seed)  # Numba's generator, of which each thread has its own
    reports = np.empty((n_tried, REPORT_SIZE))
    n_nodes = n_trees
    for root in range(n_trees):
        rows, weights = _bootstrap(len(training.y))
        pending = [(root, rows, weights)]
        while pending:
            node, rows, weights = pending.pop()
            size, majority = 0.0, 0.0
            for place, row in enumerate(rows):
                size += weights[place]
                counts[node, training.y[row]] += weights[place]
                majority = max(majority, counts[node, training.y[row]])
            if size < 2 - EPSILON or size - majority < EPSILON:
                continue
            feature, below, above = _draw_split(training, scratch, features, rows, weights, reports)
            if feature < 0:
                continue
            ranks, n_levels = training.ranks[feature], training.n_levels[feature]
            rows, weights, edges = distribute(ranks, n_levels, below, rows, weights)
            n_children = len(edges) - 1
            if n_nodes + n_children > len(counts):
                return 0
            for part, value in enumerate((feature, below, above, n_nodes, n_children)):
                tests[part, node] = value
            for child in range(n_children):
                start, stop = edges[child], edges[child + 1]
                pending.append((n_nodes + child, rows[start:stop], weights[start:stop]))
            n_nodes += n_children
    return n_nodes


@kernel
def _bootstrap(n_rows: int) -> tuple[Ints, Floats]:
    """The rows that were drawn, and how often."""
    rows, times = np.empty(n_rows, dtype=np.int64), np.zeros(n_rows)
    for _ in range(n_rows):
        times[int(np.random.random() * n_rows)] += 1
    n_drawn = 0
    for row in range(n_rows):
        rows[n_drawn], times[n_drawn] = row, times[row]
        n_drawn += times[row] > 0
    return rows[:n_drawn], times[:n_drawn]


@kernel
def _draw_split(
    training: Training,
    scratch: Workspace,
    features: Ints,
    rows: Ints,
    weights: Floats,
    reports: Floats,
) -> tuple[int, int, int]:
    """The best of some random features and the rows around its threshold; -1 if none gains."""
    start, stop = 0, min(len(reports), len(features))
    while start < len(features):
        for place in range(start, stop):
            other = place + int(np.random.random() * (len(features) - place))
            features[place], features[other] = features[other], features[place]
        search_splits(training, scratch, features[start:stop], rows, weights, 1.0, 0.0, reports)
        best, best_gain = -1, 0.0
        for tried in range(stop - start):
            if reports[tried, N_CANDIDATES] > 0 and reports[tried, GAIN] > best_gain + EPSILON:
                best, best_gain = tried, reports[tried, GAIN]
        if best >= 0:
            below, above = int(reports[best, ROW_BELOW]), int(reports[best, ROW_ABOVE])
            return features[start + best], below, above
        start, stop = stop, stop + 1
    return -1, 0, 0
