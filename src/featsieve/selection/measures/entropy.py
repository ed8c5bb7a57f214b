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
    gains: np.ndarray,
    ends: np.ndarray,
) -> int:
    """Cut the first `n` sorted values. Write where each bin ends, and return how many there are.

    `counts` and `gains` are room to work in. The far end of `ends` holds the parts still to cut.
    """
    n_bins, start, waiting = 0, 0, len(ends) - 1
    ends[waiting] = n
    while waiting < len(ends):
        stop = ends[waiting]
        cut = 0
        if by_mdl or stop - start == n:
            cut = _best_cut(values[start:stop], labels[start:stop], by_mdl, n_log_n, counts, gains)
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
    values: np.ndarray,
    labels: np.ndarray,
    by_mdl: bool,
    n_log_n: np.ndarray,
    counts: np.ndarray,
    gains: np.ndarray,
) -> int:
    """How many values lie below the cut with the highest gain; 0 if no cut is worth making."""
    n, below, in_all = len(values), counts[0], counts[1]
    _count_classes(labels, in_all)
    uncut, n_classes = _information(in_all, n_log_n)
    if n_classes < 2:
        return 0
    _count_classes(labels[:0], below)
    class_terms = 0
    for place in range(n - 1):
        label = labels[place]
        lower, upper = below[label], np.uint32(in_all[label] - below[label] - 1)
        below[label] = lower + 1
        class_terms += n_log_n[lower + 1] - n_log_n[lower] + n_log_n[upper] - n_log_n[upper + 1]
        gains[place] = class_terms
    most = n_candidates = 0
    for place in range(n - 1):
        size_terms = n_log_n[n] - n_log_n[place + 1] - n_log_n[np.uint64(n - 1 - place)]
        is_candidate = values[place] < values[place + 1]
        gains[place] = (gains[place] + size_terms) * is_candidate
        most = max(most, gains[place])
        n_candidates += is_candidate
    # The part of the MDL cost that is the same for every cut. Most features fail on it already.
    cost = np.log2(n_candidates * (3.0**n_classes - 2)) * _UNITS_PER_BIT - uncut / n * n_classes
    if most == 0 or (by_mdl and most <= cost):
        return 0
    cut = np.intp(0)  # with a literal, Numba would compile the callees twice
    for place in range(n - 1):
        if gains[place] == most and (cut == 0 or _rounds_lower(labels, place + 1, cut, counts)):
            cut = np.intp(place + 1)
    for side in labels[:cut], labels[cut:]:
        _count_classes(side, below)
        information, n_side_classes = _information(below, n_log_n)
        cost += information / len(side) * n_side_classes
    return int(cut) if most > cost or not by_mdl else 0


@kernel(_nrt=False)
def _rounds_lower(labels: np.ndarray, cut: int, rival: int, counts: np.ndarray) -> bool:
    """Of two cuts that are equal on paper, WEKA takes the one whose float64 entropy is lower."""
    return _float_entropy(labels, cut, counts[0]) < _float_entropy(labels, rival, counts[0])


@kernel(_nrt=False)
def _float_entropy(labels: np.ndarray, cut: int, counts: np.ndarray) -> float:
    total = 0.0
    for side in labels[:cut], labels[cut:]:
        _count_classes(side, counts)
        for count in counts:
            total += count * np.log(max(count, 1.0))
        total -= len(side) * np.log(len(side))
    return -total / (len(labels) * np.log(2.0))


@kernel(_nrt=False)
def _count_classes(labels: np.ndarray, counts: np.ndarray) -> None:
    for label in range(len(counts)):
        counts[label] = 0
    for place in range(len(labels)):
        counts[labels[place]] += 1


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
    n_known, in_bin, known = ends[-1], counts[0], counts[1]
    _count_classes(labels[:n_known], known)
    n = 0
    for count in class_counts:
        n += count
    gain = bin_entropy = 0.0
    start = 0
    for stop in ends:
        _count_classes(labels[start:stop], in_bin)
        share = (stop - start) / n_known
        bin_entropy -= share * np.log2(share)
        for label in range(len(class_counts)):
            joint = in_bin[label] + share * (class_counts[label] - known[label])
            if joint > 0:
                gain += joint * np.log2(joint / (share * class_counts[label]))
        start = stop
    return gain / n, bin_entropy
