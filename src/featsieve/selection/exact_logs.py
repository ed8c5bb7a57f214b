"""n log n in whole numbers, so that entropies which are equal on paper are equal here.

Searches compare many sums of n log n, and with few samples many of them tie. In floating point,
rounding would settle those ties. Here each prime's logarithm is rounded once and the rest are sums
of those, so log(ab) = log(a) + log(b) holds exactly, in any order of addition.
"""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

_TOTAL_BITS = 46  # an int64 then has room for a sum over 2**17 features


def one_bit(n_rows: int) -> int:
    """The number that stands for log2(2) in the table for `n_rows`."""
    return 1 << (_TOTAL_BITS - (n_rows * n_rows.bit_length()).bit_length())


@lru_cache(maxsize=8)
def n_log_n(n_rows: int) -> NDArray[np.int64]:
    """n log2(n) for n from 0 to `n_rows`, in units of `one_bit(n_rows)`. Do not change it."""
    counts = np.arange(n_rows + 1)
    a_prime_factor = counts.copy()
    for divisor in range(2, math.isqrt(n_rows) + 1):
        if a_prime_factor[divisor] == divisor:
            a_prime_factor[divisor * divisor :: divisor] = divisor
    a_prime_factor[0] = 1
    log_of_factor = np.rint(np.log2(a_prime_factor) * one_bit(n_rows)).astype(np.int64)
    logs = np.zeros(n_rows + 1, dtype=np.int64)
    unfactored = counts
    while unfactored.max() > 1:
        logs += log_of_factor[unfactored]
        unfactored = unfactored // a_prime_factor[unfactored]
    return counts * logs
