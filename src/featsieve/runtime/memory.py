"""Arrays that start on a cache line: a vector load that straddles two takes twice as long."""

from math import prod

import numpy as np
from numpy.typing import DTypeLike

CACHE_LINE = 64


def aligned(shape: tuple[int, ...], dtype: DTypeLike) -> np.ndarray:
    """As `np.empty`."""
    memory = np.empty(prod(shape) * np.dtype(dtype).itemsize + CACHE_LINE, dtype=np.uint8)
    return np.ndarray(shape, dtype, memory, -memory.ctypes.data % CACHE_LINE)
