"""Each feature's lowest and highest value, in one pass."""

import numpy as np

from featsieve.data.problem import Floats
from featsieve.runtime.kernels import kernel


def value_ranges(values: Floats) -> tuple[Floats, Floats]:
    """Both ends for each column; NaN if it is wholly missing."""
    lowest, highest = np.full(values.shape[1], np.inf), np.full(values.shape[1], -np.inf)
    _widen(values, lowest, highest)
    is_missing = lowest > highest
    lowest[is_missing] = highest[is_missing] = np.nan
    return lowest, highest


@kernel
def _widen(values: Floats, lowest: Floats, highest: Floats) -> None:
    for sample in range(values.shape[0]):
        for column in range(values.shape[1]):
            value, low, high = values[sample, column], lowest[column], highest[column]
            lowest[column] = value if value < low else low
            highest[column] = value if value > high else high
