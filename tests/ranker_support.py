"""Awkward data for the rankers' tests, and each ranker written the slow and obvious way."""

from collections import Counter
from itertools import pairwise
from math import log2

import numpy as np

from featsieve.data.problem import Batch, Problem, TrainingSet
from featsieve.data.resampling import weka_folds
from featsieve.runtime.methods import implementation
from featsieve.selection.table import selector


def ranker(name):
    return implementation(selector(name))


def awkward(seed, n_samples=40, n_features=8, n_classes=3):
    """X, y and n_levels with unbalanced classes, ties, missing values and nominal features."""
    rng = np.random.RandomState(seed)  # its stream is frozen, as stored answers need
    y = rng.permutation(np.sqrt(np.arange(n_samples) / n_samples) * n_classes).astype(int)
    X = rng.normal(size=(n_samples, n_features)) + 1.5 * rng.normal(size=(n_classes, n_features))[y]
    X[:, 1::4], X[:, 2::4] = X[:, 1::4].round(), X[:, 2::4].round(1)
    X[:, 3::4] = X[:, 3::4].round() % 3
    X[:, ::3][rng.uniform(size=X[:, ::3].shape) < 0.2] = np.nan
    return X, y, np.where(np.arange(n_features) % 4 == 3, 4, 0)


def score_alone(name, X, y, n_levels, n_classes=None, **params):
    problem = Problem(X, n_levels, n_classes or int(y.max()) + 1)
    return ranker(name).score(Batch(problem, [TrainingSet(np.arange(len(y)), y)]), **params)[0]


def entropy(counts):
    total = sum(counts)
    return -sum(count / total * log2(count / total) for count in counts if count)


def slow_cuts(x, y, by_mdl=True):
    x, y = x[~np.isnan(x)], y[~np.isnan(x)]
    candidates = [(low + high) / 2 for low, high in pairwise(np.unique(x))]
    if not candidates:
        return []

    def sides(cut):
        return [list(Counter(y[side]).values()) for side in (x <= cut, x > cut)]

    whole = list(Counter(y).values())
    gains = [
        entropy(whole) - sum(sum(side) * entropy(side) for side in sides(cut)) / len(x)
        for cut in candidates
    ]
    cut = candidates[np.argmax(np.round(gains, 10))]
    if not by_mdl:
        return [cut] if max(gains) > 1e-10 else []
    cost = log2(len(candidates)) + log2(3 ** len(whole) - 2) - len(whole) * entropy(whole)
    cost += sum(len(side) * entropy(side) for side in sides(cut))
    if len(whole) < 2 or max(gains) * len(x) <= cost:
        return []
    return [*slow_cuts(x[x <= cut], y[x <= cut]), cut, *slow_cuts(x[x > cut], y[x > cut])]


def slow_entropy_scores(bins, y):
    """Gain, gain ratio and symmetrical uncertainty; `bins` is NaN where the value is missing."""
    known = np.unique(bins[~np.isnan(bins)])
    if len(known) < 2:
        return 0, 0, 0
    table = np.array([np.bincount(y[bins == number], minlength=y.max() + 1) for number in known])
    missing = np.bincount(y[np.isnan(bins)], minlength=y.max() + 1)
    table = table + np.outer(table.sum(axis=1) / table.sum(), missing)
    of_bins, of_class = entropy(table.sum(axis=1)), entropy(table.sum(axis=0))
    gain = of_bins + of_class - entropy(table.ravel())
    return gain, gain / of_bins, 2 * gain / (of_bins + of_class)


def slow_differences(X, n_levels):
    """Samples by samples by features."""
    low, high = np.fmin.reduce(X), np.fmax.reduce(X)
    scaled = (X - low) / np.where(high > low, high - low, 1)
    one, other = scaled[:, None], scaled[None]
    known = np.fmax(one, other)
    if_missing = np.where(np.isnan(known), 1, np.maximum(known, 1 - known))
    if_missing = np.where(n_levels > 0, 1 - 1 / np.maximum(n_levels, 1), if_missing)
    apart = np.where(n_levels > 0, one != other, abs(one - other))
    return np.where(np.isnan(one - other), if_missing, apart)


def slow_relieff(X, y, n_levels, neighbours=10):
    differences = slow_differences(X, n_levels)
    distances = differences.cumsum(axis=2)[:, :, -1]
    scores, priors = np.zeros(X.shape[1]), np.bincount(y) / len(y)
    for sample, own in enumerate(y):
        for label in np.unique(y):
            members = [other for other in np.flatnonzero(y == label) if other != sample]
            slots = members[:neighbours]
            for other in members[neighbours:]:
                farthest = distances[sample, slots].argmax()
                if distances[sample, other] < distances[sample, slots[farthest]]:
                    slots[farthest] = other
            if slots:
                weight = -1 if label == own else priors[label] / (1 - priors[own])
                scores += weight * differences[sample, slots].mean(axis=0)
    return np.where(np.isnan(X).all(axis=0), 0, scores / len(y))


def slow_multisurf(X, y, n_levels):
    scores = np.zeros(X.shape[1])
    for sample, to_all in enumerate(slow_differences(X, n_levels)):
        differences, labels = np.delete(to_all, sample, axis=0), np.delete(y, sample)
        distances = differences.sum(axis=1)
        is_near = distances < distances.mean() - distances.std() / 2
        for sign, kind in (-1, labels == y[sample]), (1, labels != y[sample]):
            if (is_near & kind).any():
                scores += sign * differences[is_near & kind].mean(axis=0)
    return np.where(np.isnan(X).all(axis=0), 0, scores / len(y))


def slow_one_r(x, y, is_nominal, min_bucket=6):
    if len(np.unique(x)) == 1:
        return 100 * np.bincount(y).max() / len(y)
    folds, right = weka_folds(y), 0
    for fold in np.unique(folds):
        values, labels = x[folds != fold], y[folds != fold]
        cuts, buckets, previous = [], [[]], None
        for value in np.unique(values[~np.isnan(values)]):
            own = list(labels[values == value])
            is_full = buckets[-1].count(_commonest(buckets[-1])) >= min_bucket
            if is_full and _commonest(own) != _commonest(buckets[-1]):
                cuts.append((previous + value) / 2)
                buckets.append([])
            buckets[-1] += own
            previous = value
        for value, label in zip(x[folds == fold], y[folds == fold], strict=True):
            if np.isnan(value):
                voters = labels[np.isnan(values)]
            elif is_nominal:
                voters = labels[values == value]
            else:
                voters = buckets[np.searchsorted(cuts, value, side="right")]
            right += label == _commonest(voters)
    return 100 * right / len(y)


def _commonest(labels):
    return np.bincount(np.array(labels, dtype=int), minlength=1).argmax()
