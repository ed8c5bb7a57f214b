"""Features in the order in which they enter the lasso path, from scikit-learn.

Tibshirani (1996), "Regression shrinkage and selection via the lasso". The responses are the class
indicators, and a feature enters for all classes at once (the multi-task lasso), which makes this a
sparse discriminant analysis.
"""

import numpy as np
from sklearn.linear_model import lasso_path

from featsieve.data.problem import Batch, Floats, Ints
from featsieve.selection.model_matrix import ModelMatrix, designs

# The penalties, as shares of the smallest one that keeps every feature out.
PENALTY_SHARES = np.geomspace(1, 0.01, 101)[1:]
SOLVER = {"tol": 1e-4, "max_iter": 100_000, "precompute": False}


def select(batch: Batch, k: int) -> list[Ints]:
    """The first `k` features to enter; those of one step by the size of their weights."""
    return [
        _order_of_entry(design, training.y, k) for training, design in designs(batch, at_least=k)
    ]


def _order_of_entry(design: ModelMatrix, y: Ints, k: int) -> Ints:
    terms = design.terms
    responses = (y[:, None] == np.unique(y)).astype(float)
    responses -= responses.mean(axis=0)
    weights = np.zeros((responses.shape[1], terms.shape[1]))
    pull = _pull(terms, responses)
    entered = np.empty(0, dtype=np.int64)
    for penalty in pull.max(initial=0) * PENALTY_SHARES:
        if len(design.columns(entered)) >= k:
            break
        # Solve for the few terms in play, and again whenever another's pull exceeds the penalty.
        in_play, joining = weights.any(axis=0), pull > penalty
        while joining.any():
            in_play |= joining
            active = terms[:, in_play]
            start = np.asfortranarray(weights[:, in_play])
            path = lasso_path(active, responses, alphas=[penalty], coef_init=start, **SOLVER)[1]
            weights[:, in_play] = path[..., 0]
            pull = _pull(terms, responses - active @ path[..., 0].T)
            joining = (pull > penalty) & ~in_play
        sizes = np.linalg.norm(weights, axis=0)
        new = np.setdiff1d(np.flatnonzero(sizes), entered)
        entered = np.append(entered, new[np.argsort(-sizes[new], kind="stable")])
    return design.columns(entered)[:k]


def _pull(terms: Floats, residuals: Floats) -> Floats:
    """For each term, the penalty below which its weights would leave zero."""
    return np.linalg.norm(residuals.T @ terms, axis=0) / len(terms)
