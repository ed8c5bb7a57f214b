"""C4.5, release 8.

scikit-learn's trees are CART: they have no gain ratio, no multiway nominal splits, no fractional
missing values and another way to prune.

References
----------
Quinlan (1993). C4.5: Programs for Machine Learning.
Quinlan (1996). Improved use of continuous attributes in C4.5. JAIR 4.
"""

from typing import Literal, get_args

import numpy as np

from featsieve.benchmark.classifiers.split import BLOCK_CELLS, Split
from featsieve.benchmark.classifiers.trees import splits
from featsieve.benchmark.classifiers.trees.pruning import Node, collapse, prune
from featsieve.benchmark.classifiers.trees.ranks import canonical_order
from featsieve.benchmark.classifiers.trees.splits import EPSILON, Training
from featsieve.benchmark.classifiers.trees.tree import Trees, midpoints
from featsieve.data.problem import Floats, Ints
from featsieve.errors import InputError
from featsieve.runtime.parameters import check_choice, check_count
from featsieve.runtime.threads import blocks, map_threads

Ties = Literal["canonical", "file_order"]


def classify(
    split: Split,
    confidence: float = 0.25,
    min_leaf: int = 2,
    resolution: float = 0.0,
    ties: Ties = "canonical",
) -> Floats:
    """The class shares of the leaf that each test row reaches.

    Parameters
    ----------
    confidence
        Lower values prune more.
    min_leaf
        The rows that at least two branches of a split must have.
    resolution
        No threshold goes between values that differ by this much or less.
    ties
        Which of equally good features is tested: the first in an order that the file's column
        order does not affect, or the first in the file.
    """
    tree = fit_tree(split, confidence, min_leaf, resolution, ties)
    return tree.summed_probabilities(split.problem, split.test_rows)


def fit_tree(
    split: Split, confidence: float, min_leaf: int, resolution: float, ties: Ties
) -> Trees:
    """The pruned tree of the split's training set."""
    if not (0 < confidence <= 0.5 and resolution >= 0):
        raise InputError(
            "c45 needs a confidence above 0 and at most 0.5 and a resolution of at least 0, not "
            f"{confidence} and {resolution}."
        )
    check_count("c45's min_leaf", min_leaf)
    check_choice("rule for ties", ties, get_args(Ties))
    training = splits.prepare(split, resolution)
    order = split.once(canonical_order) if ties == "canonical" else np.arange(len(split.columns))
    root = _grow(split, training, order, min_leaf, resolution)
    collapse(root)
    prune(root, training, confidence)
    return _flattened(root, split.columns)


def _grow(split: Split, training: Training, order: Ints, min_leaf: int, resolution: float) -> Node:
    root = Node.holding(training, np.arange(len(split.y)), np.ones(len(split.y)))
    n_levels = training.n_levels[order]
    for node in root.walk():
        size = sum(node.counts)
        if size < 2 * min_leaf - EPSILON or size - max(node.counts) < EPSILON:
            continue
        reports = _search(training, order, node, min_leaf)
        best = _choose(reports, size, n_levels, len(split.y))
        if best is None:
            continue
        node.feature = int(order[best])
        if n_levels[best] == 0:
            values = split.problem.X[split.training.rows, split.columns[node.feature]]
            node.row_below, node.threshold = _threshold(values, reports[best], resolution)
        node.take_test(training, node)
    return root


def _search(training: Training, features: Ints, node: Node, min_leaf: int) -> Floats:
    reports = np.empty((len(features), splits.REPORT_SIZE))
    limits = float(min_leaf), 0.1 / training.n_classes

    def search(part: slice) -> None:
        scratch = splits.workspace(training)
        splits.search_splits(
            training, scratch, features[part], node.rows, node.weights, *limits, reports[part]
        )

    map_threads(search, blocks(len(features), max(1, BLOCK_CELLS // len(node.rows))))
    return reports


def _choose(reports: Floats, size: float, n_levels: Ints, n_train: int) -> int | None:
    """The place of the first best gain ratio among splits of at least average gain, if any."""
    n_candidates, split_information = reports.T[[splits.N_CANDIDATES, splits.SPLIT_INFORMATION]]
    # Release 8 charges a threshold for the bits that it takes to say which candidate it is.
    gains = (reports[:, splits.GAIN] - np.log2(np.maximum(n_candidates, 1))) / size
    is_valid = (n_candidates > 0) & ((n_levels > 0) | (gains > EPSILON))
    # A feature with almost a level a row gains much by chance, and would raise the average.
    is_modest = n_levels < 0.3 * n_train - EPSILON
    averaged = gains[is_valid & is_modest if is_modest.any() else is_valid]
    if len(averaged) == 0:
        return None
    is_eligible = is_valid & (gains >= averaged.sum() / len(averaged) - 1e-3)
    ratios = is_eligible * gains * size / np.maximum(split_information, EPSILON)
    best = ratios.max()
    return int((ratios >= best - EPSILON).argmax()) if best > EPSILON else None


def _threshold(values: Floats, report: Floats, resolution: float) -> tuple[int, float]:
    """A threshold that occurs, with its row: the training set's highest up to the midpoint."""
    below, above = values[report[[splits.ROW_BELOW, splits.ROW_ABOVE]].astype(int)]
    limit = midpoints(below, above) + resolution / 10
    row = int(np.where(values <= limit, values, -np.inf).argmax())
    return row, float(values[row])


def _flattened(root: Node, columns: Ints) -> Trees:
    nodes = [root]
    for node in nodes:
        nodes += node.children
    n_children = np.array([len(node.children) for node in nodes])
    return Trees(
        n_roots=1,
        column=np.array([columns[node.feature] if node.children else 0 for node in nodes], int),
        threshold=np.array([node.threshold for node in nodes]),
        first_child=1 + n_children.cumsum() - n_children,
        n_children=n_children,
        counts=np.array([node.counts for node in nodes], dtype=float),
    )
