"""Recursive feature elimination with scikit-learn's linear support vector machine.

Guyon, Weston, Barnhill and Vapnik (2002), "Gene selection for cancer classification using support
vector machines". With more than two classes, a feature's merit is the sum of its squared weights
in all the machines.
"""

import numpy as np
from sklearn.svm import SVC, LinearSVC

from featsieve.data.problem import Batch, Floats, Ints
from featsieve.errors import InputError
from featsieve.selection.model_matrix import designs

# The exact solver's time grows faster than the square of the samples. Above this many, the machine
# is LIBLINEAR's: a squared hinge loss, and each class against the rest.
MOST_SAMPLES_FOR_SVC = 500


def select(batch: Batch, k: int, cost: float = 1.0, step: float = 0.2) -> list[Ints]:
    """The `k` features that survive longest.

    Parameters
    ----------
    cost
        The machine's C, on standardised features.
    step
        The share of the remaining features that each round drops; at least one goes.
    """
    if cost <= 0 or not 0 <= step < 1:
        raise InputError(f"svm_rfe needs cost > 0 and 0 <= step < 1, not {cost} and {step}.")
    return [
        design.columns(_survival_order(design.terms, training.y, cost, step))[:k]
        for training, design in designs(batch, at_least=k)
    ]


def _survival_order(terms: Floats, y: Ints, cost: float, step: float) -> Ints:
    is_small = len(y) <= MOST_SAMPLES_FOR_SVC
    machine = SVC(C=cost, kernel="linear") if is_small else LinearSVC(C=cost, dual=False)
    order = np.arange(terms.shape[1])
    n_left = len(order)
    while n_left > 1:
        left = order[:n_left]
        weights = machine.fit(terms[:, left], y).coef_
        order[:n_left] = left[np.argsort(-np.square(weights).sum(axis=0), kind="stable")]
        n_left -= max(1, int(step * n_left))
    return order
