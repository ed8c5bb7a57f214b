"""How the memory that kernels work in is got."""

from math import prod

import numpy as np
from numpy.typing import DTypeLike

CACHE_LINE = 64


def aligned(shape: tuple[int, ...], dtype: DTypeLike) -> np.ndarray:
    """As `np.empty`, but on a cache line: a vector load that straddles two takes twice as long."""
    memory = np.empty(prod(shape) * np.dtype(dtype).itemsize + CACHE_LINE, dtype=np.uint8)
    return np.ndarray(shape, dtype, memory, -memory.ctypes.data % CACHE_LINE)


def keep_freed_blocks() -> None:
    """Make glibc reuse each block's scratch arrays, which halves OneR's time on wide data.

    It hands large arrays back to the system, to be zeroed anew, until it has freed a larger one.
    """
    np.empty(30 << 20, dtype=np.uint8)  # never touched, so it costs nothing
