"""Kernels that cut one sorted feature by class entropy, and measure what its bins say.

Fayyad and Irani (1993), Multi-interval discretization of continuous-valued attributes for
classification learning.

The search counts information in whole units of 2**-36 bits. Sums of integers do not drift along a
feature, and cuts that are mathematically equal come out exactly equal.
"""

from functools import lru_cache
from math import isqrt

import numpy as np
from numpy.typing import NDArray

from featsieve.runtime.kernels import kernel

_UNITS_PER_BIT = 2.0**36
_NO_CUT = np.iinfo(np.int64).max


@lru_cache(maxsize=4)
def n_log_n_table(largest: int) -> NDArray[np.int64]:
    """n log2 n for n up to `largest`, built from the primes so that log ab is log a + log b."""
    numbers = np.arange(largest + 1)
    unfactored = np.maximum(numbers, 1)
    logs = np.zeros(largest + 1, dtype=np.int64)
    for factor in range(2, isqrt(largest) + 1):
        power = factor if unfactored[factor] > 1 else largest + 1
        while power <= largest:
            logs[power::power] += round(np.log2(factor) * _UNITS_PER_BIT)
            unfactored[power::power] //= factor
            power *= factor
    return numbers * (logs + np.rint(np.log2(unfactored) * _UNITS_PER_BIT).astype(np.int64))


@kernel(_nrt=False)
def find_bins(
    values: np.ndarray,
    labels: np.ndarray,
    n: int,
    by_mdl: bool,
    n_log_n: np.ndarray,
    counts: np.ndarray,
    ends: np.ndarray,
) -> int:
    """Cut the first `n` sorted values. Write where each bin ends, and return how many there are.

    `counts` is room for two lines of class counts. The far end of `ends` holds the parts to come.
    """
    n_bins, start, waiting = 0, 0, len(ends) - 1
    ends[waiting] = n
    while waiting < len(ends):
        stop = ends[waiting]
        cut = 0
        if by_mdl or stop - start == n:
            cut = _best_cut(values[start:stop], labels[start:stop], by_mdl, n_log_n, counts)
        if cut:
            waiting -= 1
            ends[waiting] = start + cut
        else:
            waiting += 1
            ends[n_bins] = start = stop
            n_bins += 1
    return n_bins


@kernel(_nrt=False)
def _best_cut(
    values: np.ndarray, labels: np.ndarray, by_mdl: bool, n_log_n: np.ndarray, counts: np.ndarray
) -> int:
    """How many values lie below the cut that leaves the least entropy; 0 if no cut is worth it."""
    n = len(values)
    for label in range(counts.shape[1]):
        counts[0, label] = counts[1, label] = 0
    for label in labels:
        counts[1, label] += 1
    uncut, n_classes = _information(counts[1], n_log_n)
    if n_classes < 2:
        return 0
    best, least, n_candidates = 0, uncut, 0
    class_terms = n_log_n[n] - uncut
    for place in range(n - 1):
        label = labels[place]
        below, above = counts[0, label], counts[1, label]
        counts[0, label], counts[1, label] = below + 1, above - 1
        class_terms += n_log_n[below + 1] - n_log_n[below] + n_log_n[above - 1] - n_log_n[above]
        left_over = n_log_n[place + 1] + n_log_n[n - 1 - place] - class_terms
        is_candidate = values[place] < values[place + 1]
        n_candidates += is_candidate
        if not is_candidate:
            left_over = _NO_CUT
        if left_over < least:
            best, least = place + 1, left_over
    if best == 0 or not by_mdl:
        return best
    counts[1, labels[n - 1]] = 0
    counts[0, labels[n - 1]] += 1
    for place in range(best, n):
        counts[0, labels[place]] -= 1
        counts[1, labels[place]] += 1
    lower, lower_classes = _information(counts[0], n_log_n)
    upper, upper_classes = _information(counts[1], n_log_n)
    saved = n_classes * (uncut / n) - lower_classes * (lower / best)
    saved -= upper_classes * (upper / (n - best))
    cost = np.log2(n_candidates * (3.0**n_classes - 2)) - saved / _UNITS_PER_BIT
    return best if (uncut - least) / _UNITS_PER_BIT > cost else 0


@kernel(_nrt=False)
def _information(class_counts: np.ndarray, n_log_n: np.ndarray) -> tuple[int, int]:
    """The number of samples times their class entropy, and how many classes they have."""
    n = class_terms = n_classes = 0
    for count in class_counts:
        n += count
        class_terms += n_log_n[count]
        n_classes += count > 0
    return n_log_n[n] - class_terms, n_classes


@kernel(_nrt=False)
def measure_bins(
    labels: np.ndarray, ends: np.ndarray, class_counts: np.ndarray, counts: np.ndarray
) -> tuple[float, float]:
    """The information gain and the entropy of the bins, in bits.

    The samples of `class_counts` that are in no bin miss the value. They are spread over the bins
    in proportion to their sizes.
    """
    n_known = ends[-1]
    n = 0
    for label in range(len(class_counts)):
        n += class_counts[label]
        counts[1, label] = class_counts[label]
    for place in range(n_known):
        counts[1, labels[place]] -= 1
    gain = bin_entropy = 0.0
    start = 0
    for stop in ends:
        for label in range(len(class_counts)):
            counts[0, label] = 0
        for place in range(start, stop):
            counts[0, labels[place]] += 1
        share = (stop - start) / n_known
        bin_entropy -= share * np.log2(share)
        for label in range(len(class_counts)):
            joint = counts[0, label] + share * counts[1, label]
            if joint > 0:
                gain += joint * np.log2(joint / (share * class_counts[label]))
        start = stop
    return gain / n, bin_entropy
