"""Ridge logistic regression on standardised features, with missing values filled in.

References
----------
le Cessie and van Houwelingen (1992). Ridge estimators in logistic regression. Applied Statistics.
"""

from featsieve.classifiers.design import design_matrices
from featsieve.classifiers.ridge_logistic import fit_logistic, logistic_probabilities
from featsieve.classifiers.split import Split
from featsieve.data.problem import Floats


def classify(split: Split, ridge: float = 1.0) -> Floats:
    """Class probabilities. The penalty is `ridge / 2` times the sum of squared weights."""
    train, test = design_matrices(split, "standard")
    weights, intercepts = fit_logistic(train, split.y, split.problem.n_classes, ridge)
    return logistic_probabilities(test, weights, intercepts)
