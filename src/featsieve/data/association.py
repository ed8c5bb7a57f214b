"""Whether a fact about the samples, such as their batch, goes together with their class."""

import math
from collections.abc import Sequence

import numpy as np

from featsieve.data.problem import Ints

_STRONG = 0.4
_ALPHA = 0.01


def confounding(values: Sequence[str], y: Ints) -> str | None:
    """How the values follow the class, in words. None if they do so weakly or by chance."""
    levels = np.unique(values, return_inverse=True)[1]
    classes = np.unique(y, return_inverse=True)[1]
    n_levels, n_classes = levels.max() + 1, classes.max() + 1
    if not 2 <= n_levels <= len(y) // 2 or n_classes < 2:
        return None
    counts = np.zeros((n_levels, n_classes))
    np.add.at(counts, (levels, classes), 1)
    if ((counts > 0).sum(axis=1) == 1).all():
        return "each of its values holds one class only"
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / len(y)
    chi_squared = ((counts - expected) ** 2 / expected).sum()
    cramers_v = math.sqrt(chi_squared / len(y) / (min(n_levels, n_classes) - 1))
    if cramers_v < _STRONG:
        return None
    from scipy.special import chdtrc

    p_value = chdtrc((n_levels - 1) * (n_classes - 1), chi_squared)
    return f"Cramer's V is {cramers_v:.2f}" if p_value < _ALPHA else None
