"""Fitted trees as flat arrays, and their predictions."""

from typing import NamedTuple

import numpy as np

from featsieve.benchmark.classifiers.trees.splits import EPSILON
from featsieve.data.problem import Floats, Ints, Problem
from featsieve.runtime.kernels import kernel


class Trees(NamedTuple):
    """One tree or several, with an entry for each node. The roots come first."""

    n_roots: int
    column: Ints
    """The column of the matrix that the node tests."""
    threshold: Floats
    """Values up to this go to the first child. NaN for a nominal test: a child for each level."""
    first_child: Ints
    n_children: Ints
    """0 for a leaf."""
    counts: Floats
    """Nodes by classes: the training weight that reaches the node."""

    def summed_probabilities(self, problem: Problem, rows: Ints) -> Floats:
        """Rows by classes: the class shares of the leaves that each row reaches, over all trees."""
        tested, places = np.unique(self.column, return_inverse=True)
        return _descend(self._replace(column=places), problem.values(rows, tested))


def midpoints(below: Floats, above: Floats) -> Floats:
    """Thresholds that part each pair of values, even two that no number lies between."""
    middle = (below.astype(np.float64) + above) / 2
    return np.where(middle < above, middle, below)


@kernel
def _descend(trees: Trees, values: Floats) -> Floats:
    n_roots, column, threshold, first_child, n_children, counts = trees
    probabilities, sizes = np.zeros((len(values), counts.shape[1])), np.zeros(len(counts))
    for node in range(len(counts)):
        for count in counts[node]:
            sizes[node] += count
    nodes, shares = np.empty(len(counts), dtype=np.int64), np.empty(len(counts))  # a stack
    for root in range(n_roots):
        for row in range(len(values)):
            nodes[0], shares[0], depth = root, 1.0, 1
            while depth > 0:
                depth -= 1
                node, share = nodes[depth], shares[depth]
                if n_children[node] > 0:
                    value, first = values[row, column[node]], first_child[node]
                    if np.isnan(value):
                        for child in range(first, first + n_children[node]):
                            if sizes[child] > EPSILON:
                                nodes[depth] = child
                                shares[depth] = share * sizes[child] / sizes[node]
                                depth += 1
                        continue
                    branch = int(value if np.isnan(threshold[node]) else value > threshold[node])
                    if 0 <= branch < n_children[node] and sizes[first + branch] > EPSILON:
                        nodes[depth] = first + branch
                        depth += 1
                        continue
                # A leaf, or a branch that no training row took: this node's own shares serve.
                for label in range(counts.shape[1]):
                    probabilities[row, label] += share * (counts[node, label] / sizes[node])
    return probabilities
