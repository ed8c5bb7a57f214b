"""A linear support vector machine for each pair of classes, on features scaled to a range of 1.

References
----------
Cortes and Vapnik (1995). Support-vector networks. Machine Learning 20.
"""

from itertools import combinations
from typing import Literal

import numpy as np

from featsieve.benchmark.classifiers.points import design_matrices
from featsieve.benchmark.classifiers.smo import fit_hyperplane
from featsieve.benchmark.classifiers.split import ABSENT_SCORE, Split
from featsieve.data.problem import Floats
from featsieve.errors import InputError


def classify(
    split: Split, cost: float = 1.0, scores: Literal["margins", "votes"] = "margins"
) -> Floats:
    """Each class's score against the others.

    Parameters
    ----------
    cost
        C, the price of a row inside the margin.
    scores
        `margins` is a class's lowest decision value against any other class. `votes` is its
        share of the pairs won, which for two classes is only ever 0 or 1.
    """
    if not cost > 0:
        raise InputError(f"svm needs a cost above 0, not {cost}.")
    margins = _pairwise_margins(split, float(cost))
    is_present = split.class_counts > 0
    if scores == "margins":
        is_rival = is_present & ~np.eye(len(is_present), dtype=bool)
        lowest = margins.min(axis=2, where=is_rival, initial=-ABSENT_SCORE)
        return np.where(is_present, lowest, ABSENT_SCORE)
    is_earlier = np.triu(np.ones(margins.shape[1:], dtype=bool), 1)
    wins = np.where(is_present, (margins > 0) | (margins == 0) & is_earlier, True)
    votes = wins.sum(axis=2) * is_present
    return votes / votes.sum(axis=1, keepdims=True)


def _pairwise_margins(split: Split, cost: float) -> Floats:
    """Test rows by classes by classes: above 0 where the first class beats the second."""
    train, test = design_matrices(split, "range")
    n_classes = split.problem.n_classes
    members = {label: train[split.y == label] for label in np.flatnonzero(split.class_counts)}
    margins = np.zeros((len(test), n_classes, n_classes))
    for first, second in combinations(members, 2):
        weights, bias = fit_hyperplane(members[first], members[second], cost)
        margins[:, first, second] = test @ weights + bias
    return margins - margins.transpose(0, 2, 1)
