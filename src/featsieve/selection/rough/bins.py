"""MDL bins for some of the features, without the cost of cutting the rest."""

import numpy as np

from featsieve.data.problem import Batch, Ints, Problem, TrainingSet
from featsieve.selection.measures.discretisation import find_cuts
from featsieve.selection.rough.boundary import as_table


def restricted(problem: Problem, columns: Ints) -> Problem:
    """The problem with those columns alone. The whole matrix is never copied."""
    if len(columns) == problem.n_features and (np.diff(columns) == 1).all():
        return problem
    return Problem(problem.X[:, columns], problem.n_levels[columns], problem.n_classes)


def decision_table(problem: Problem, training: TrainingSet, columns: Ints) -> Ints:
    """Bin numbers, training samples by columns. Missing is a bin of its own."""
    part = restricted(problem, columns)
    [cuts] = find_cuts(Batch(part, [training]))
    return as_table(cuts.encode(part, training.rows, np.arange(len(columns))).T)
