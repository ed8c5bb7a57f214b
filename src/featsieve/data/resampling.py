"""Ways to split, resample and relabel samples. Each keeps a patient's samples together."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from featsieve.data.problem import Ints, TrainingSet


def stratified_folds(y: Ints, n_folds: int, seed: int, groups: Ints | None = None) -> Ints:
    """Each sample's fold, with every class spread as evenly as whole groups allow.

    There are fewer folds than asked only if there are fewer groups.
    """
    group_of, class_counts = _group_class_counts(y, groups)
    n_folds = min(n_folds, len(class_counts))
    shuffled = np.random.default_rng(seed).permutation(len(class_counts))
    counts = class_counts[shuffled]
    largest_first = shuffled[np.lexsort((counts.argmax(axis=1), -counts.sum(axis=1)))]
    if len(class_counts) == len(y):  # the loop below would deal single samples out in turn
        return (np.argsort(largest_first) % n_folds)[group_of]
    held = np.zeros((n_folds, class_counts.shape[1]), dtype=np.int64)
    fold_of_group = np.empty(len(class_counts), dtype=np.int64)
    for group in largest_first:
        # The fold with the least of this group's classes; among those, the smallest.
        fold = np.lexsort((held.sum(axis=1), held @ class_counts[group]))[0]
        held[fold] += class_counts[group]
        fold_of_group[group] = fold
    return fold_of_group[group_of]


def weka_folds(y: Ints, n_folds: int = 10, seed: int = 1) -> Ints:
    """Each sample's fold in WEKA's stratified cross-validation with that seed."""
    return weka_places(y, seed) % n_folds


def weka_places(y: Ints, seed: int = 1) -> Ints:
    """Each sample's place once WEKA has shuffled the samples and grouped them by class."""
    order = list(_java_shuffle(len(y), seed))
    labels = y.tolist()
    grouped = 0
    while grouped < len(order):
        label = labels[order[grouped]]
        grouped += 1
        for place in range(grouped, len(order)):
            if labels[order[place]] == label:
                order[grouped], order[place] = order[place], order[grouped]
                grouped += 1
    return np.argsort(order)


def bootstrap(training: TrainingSet, seed: int, groups: Ints | None = None) -> TrainingSet:
    """Draw groups with replacement, within each class so that no class is lost.

    `groups` covers the whole matrix, as `Problem.groups` does.
    """
    rng = np.random.default_rng(seed)
    own_groups = None if groups is None else groups[training.rows]
    group_of, class_counts = _group_class_counts(training.y, own_groups)
    times_drawn = np.zeros(len(class_counts), dtype=np.int64)
    for stratum in _strata(class_counts.argmax(axis=1)):
        np.add.at(times_drawn, rng.choice(stratum, len(stratum)), 1)
    repeats = times_drawn[group_of]
    return TrainingSet(training.rows.repeat(repeats), training.y.repeat(repeats), seed)


def permute_labels(y: Ints, seed: int | np.random.Generator, groups: Ints | None = None) -> Ints:
    """Labels with any link to the features broken, and the design kept.

    Groups of one class trade labels whole. A group of several classes (a patient's tumour and
    normal tissue, say) has its own labels shuffled, as in a paired test.
    """
    rng = np.random.default_rng(seed)
    group_of, class_counts = _group_class_counts(y, groups)
    is_pure = (class_counts > 0).sum(axis=1) == 1
    label_of_group = class_counts.argmax(axis=1)
    label_of_group[is_pure] = rng.permutation(label_of_group[is_pure])
    permuted = label_of_group[group_of]
    for group in np.flatnonzero(~is_pure):
        permuted[group_of == group] = rng.permutation(y[group_of == group])
    return permuted


def _group_class_counts(y: Ints, groups: Ints | None) -> tuple[Ints, Ints]:
    """Each sample's group, numbered from 0, and the groups-by-classes table of counts."""
    group_of = np.arange(len(y)) if groups is None else np.unique(groups, return_inverse=True)[1]
    counts = np.zeros((group_of.max() + 1, y.max() + 1), dtype=np.int64)
    np.add.at(counts, (group_of, y), 1)
    return group_of, counts


def _strata(labels: Ints) -> list[Ints]:
    return [np.flatnonzero(labels == label) for label in np.unique(labels)]


@lru_cache(maxsize=64)
def _java_shuffle(length: int, seed: int) -> tuple[int, ...]:
    draws = _java_random(seed)
    order = list(range(length))
    for last in range(length - 1, 0, -1):
        other = _java_next_int(draws, last + 1)
        order[last], order[other] = order[other], order[last]
    return tuple(order)


def _java_random(seed: int) -> Iterator[int]:
    """The 31-bit draws of java.util.Random, a generator that Java's API specifies."""
    multiplier, modulus = 0x5DEECE66D, 1 << 48
    state = (seed ^ multiplier) % modulus
    while True:
        state = (state * multiplier + 0xB) % modulus
        yield state >> 17


def _java_next_int(draws: Iterator[int], bound: int) -> int:
    if bound & (bound - 1) == 0:
        return (bound * next(draws)) >> 31
    unbiased_below = (1 << 31) // bound * bound
    return next(draw for draw in draws if draw < unbiased_below) % bound
