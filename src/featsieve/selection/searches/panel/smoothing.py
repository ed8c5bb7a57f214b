"""A noisy outcome, replaced by what all the shortlisted features together predict of it.

A feature's own link to a few dozen events is mostly luck. What many features agree on is less so,
and a search that imitates it picks the steadiest members of each module. With more samples the
smoothing fades. The panel's weights are then fitted to the true outcome.

References
----------
Paul, Bair, Hastie and Tibshirani (2008). "Preconditioning" for feature selection and regression in
high-dimensional problems. Annals of Statistics.
"""

import numpy as np

from featsieve.data.labels import memberships_of
from featsieve.data.problem import Floats
from featsieve.selection.measures.projection import nuisance_basis


def smoothed(terms: Floats, memberships: Floats, nuisance: Floats, ridge: float) -> Floats:
    """Memberships of two poles again. `terms` is samples by terms, and `ridge` counts for each."""
    given = nuisance_basis(nuisance).astype(np.float32)
    left, target = terms - given @ (given.T @ terms), memberships[:, 1] - memberships[:, 1].mean()
    is_wide = len(left) <= left.shape[1]
    products = (left @ left.T if is_wide else left.T @ left).astype(np.float64)
    penalised = products + ridge * left.shape[1] * np.eye(len(products))
    if is_wide:
        return memberships_of(products @ np.linalg.solve(penalised, target))
    return memberships_of(left @ np.linalg.solve(penalised, target @ left))
