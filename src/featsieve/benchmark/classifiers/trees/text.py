"""A tree as indented text."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from featsieve.benchmark.classifiers.trees.splits import EPSILON
from featsieve.benchmark.classifiers.trees.tree import Trees
from featsieve.data.problem import Floats


def tree_lines(
    tree: Trees, names: Sequence[str], levels: Mapping[int, Sequence[Any]], classes: Sequence[Any]
) -> Iterator[str]:
    """A line for each branch. `levels` names the levels of each nominal column."""
    if tree.n_children[0] == 0:
        yield _leaf(tree.counts[0], tree.counts[0], classes)
    pending = _branches(tree, 0, "")
    while pending:
        parent, branch, indent = pending.pop()
        column, child = int(tree.column[parent]), tree.first_child[parent] + branch
        if column in levels:
            test = f"{indent}{names[column]} = {levels[column][branch]}"
        else:
            test = f"{indent}{names[column]} {'>' if branch else '<='} {tree.threshold[parent]:.7g}"
        if tree.n_children[child] == 0:
            yield f"{test}: {_leaf(tree.counts[child], tree.counts[parent], classes)}"
        else:
            yield test
            pending += _branches(tree, child, indent + "|   ")


def _branches(tree: Trees, node: int, indent: str) -> list[tuple[int, int, str]]:
    return [(node, branch, indent) for branch in reversed(range(tree.n_children[node]))]


def _leaf(counts: Floats, parent_counts: Floats, classes: Sequence[Any]) -> str:
    size, wrong = round(counts.sum(), 2), round(counts.sum() - counts.max(), 2)
    label = classes[int((counts if counts.sum() > EPSILON else parent_counts).argmax())]
    return f"{label} ({size:g}, {wrong:g} wrong)" if wrong else f"{label} ({size:g})"
