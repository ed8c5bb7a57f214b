"""Ridge logistic regression on standardised features, with missing values filled in.

References
----------
le Cessie and van Houwelingen (1992). Ridge estimators in logistic regression. Applied Statistics.
"""

from featsieve.benchmark.classifiers.points import design_matrices
from featsieve.benchmark.classifiers.split import Split
from featsieve.data.problem import Floats
from featsieve.errors import InputError
from featsieve.outcomes.classes.ridge_logistic import (
    Baseline,
    Solver,
    fit_logistic,
    logistic_probabilities,
)


def classify(
    split: Split, ridge: float = 1.0, baseline: Baseline = "none", solver: Solver = "lbfgs"
) -> Floats:
    """Class probabilities.

    Parameters
    ----------
    ridge
        The penalty is `ridge / 2` times the sum of squared weights.
    baseline
        `none` gives every class its weights. `last_class` holds that class's at 0.
    solver
        Both find the same optimum, unless the ridge is too small to make one stand out.
    """
    if not ridge >= 0:
        raise InputError(f"logistic needs a ridge of at least 0, not {ridge}.")
    train, test = design_matrices(split, "standard")
    weights, intercepts = fit_logistic(
        train, split.y, split.problem.n_classes, ridge, baseline, solver
    )
    return logistic_probabilities(test, weights, intercepts)
