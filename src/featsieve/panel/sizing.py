"""Which size to take, given each size's loss in the inner folds.

With few samples those losses are noisy, and the lowest is mostly luck. So neighbouring sizes share
their evidence, and a small panel has to show that it is enough.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from featsieve.data.problem import Floats

# Doubling a panel is presumed to gain this many standard errors of the loss.
BENEFIT_OF_DOUBT = 0.5
BANDWIDTH = 0.5  # in log size


def in_words(loss: str, price: float) -> str:
    return (
        f"The size and the ridge penalty were those with the lowest {loss} in the inner folds, "
        f"smoothed over neighbouring sizes, where each feature had to remove {100 * price:.2g}% of "
        f"the error and each doubling of the size was credited with {BENEFIT_OF_DOUBT:g} standard "
        "errors."
    )


def costs(losses: Floats, sizes: Sequence[int], n_patients: float, price: float) -> Floats:
    """What is minimised. `losses` has the sizes along its last axis, and 1 means no skill.

    Examples
    --------
    A perfect marker stands alone. Where nothing can be told apart, the size is moderate:

    >>> sizes = [1, 5, 20, 50]
    >>> [sizes[costs(np.full(4, loss), sizes, 60, 0.004).argmin()] for loss in (0.0, 0.9)]
    [1, 20]
    """
    errors = np.sqrt(losses / n_patients)
    smoothed = np.clip(losses @ _smoother(tuple(sizes)), losses - errors, losses + errors)
    return smoothed + price * np.array(sizes) - BENEFIT_OF_DOUBT * errors.min() * np.log2(sizes)


@cache
def _smoother(sizes: tuple[int, ...]) -> Floats:
    """A column for each size: the weights of a local straight line there."""
    gaps = np.log(sizes)[:, None] - np.log(sizes)
    near = np.exp(-0.5 * (gaps / BANDWIDTH) ** 2)
    weights = near * ((near * gaps**2).sum(axis=0) + 1e-9 - gaps * (near * gaps).sum(axis=0))
    return weights / weights.sum(axis=0)
