"""Naive Bayes: Laplace counts for nominal features, a normal for numeric ones.

Missing values are skipped. scikit-learn's versions take neither them nor both kinds of feature.

References
----------
John and Langley (1995). Estimating continuous distributions in Bayesian classifiers. UAI.
"""

import math
from functools import partial
from typing import Literal

import numpy as np

from featsieve.benchmark.classifiers.split import ABSENT_SCORE, Block, Split
from featsieve.data.problem import Floats, Ints
from featsieve.runtime.kernels import kernel

LONE_VALUE_STEP = 0.01  # what `rounded` rounds to where a feature has no two distinct values
LEAST_MASS = 1e-75  # under `rounded`, so that no single feature rules a class out


def classify(split: Split, density: Literal["normal", "rounded"] = "normal") -> Floats:
    """Each class's posterior.

    Parameters
    ----------
    density
        `normal` adds the feature's overall variance to each class's sum of squares, so that a
        class of one or two samples has a width. It gives log-odds: with many features,
        probabilities round to 0 or 1 and lose the samples' order, which is what AUC measures.
        `rounded` rounds values to the mean gap between distinct ones, keeps the deviation above
        a sixth of that gap, and gives probabilities.
    """
    priors = (split.class_counts + 1) / (len(split.y) + split.problem.n_classes)
    return (_normal_log_odds if density == "normal" else _rounded_probabilities)(split, priors)


def _normal_log_odds(split: Split, priors: Floats) -> Floats:
    joint = split.sum_over_blocks(partial(_normal_block, y=split.y, n_classes=len(priors)))
    joint = np.where(split.class_counts > 0, joint + np.log(priors), ABSENT_SCORE)
    others = np.where(np.eye(len(priors), dtype=bool), ABSENT_SCORE, joint[:, None, :])
    return joint - np.logaddexp.reduce(others, axis=2)


def _normal_block(block: Block, y: Ints, n_classes: int) -> Floats:
    """Test rows by classes: the log-likelihood, up to a constant for each row."""
    _, overall_mean, overall_variance = _moments(block.train, np.zeros_like(y), 1)
    count, mean, variance = _moments(block.train, y, n_classes)
    is_used = (block.n_levels == 0) & (overall_variance[0] > 0)
    mean = np.where(count > 0, mean, overall_mean)
    variance = np.where(is_used, variance + overall_variance / np.maximum(count, 1), 1)
    is_known = is_used & ~np.isnan(block.test)
    total = is_known @ np.log(variance).T
    for label in range(n_classes):
        offsets = np.where(is_known, block.test - mean[label], 0)
        total[:, label] += offsets**2 @ (1 / variance[label])
    if not block.n_levels.any():
        return -total / 2
    return -total / 2 + np.log(_level_shares(*block, y, n_classes)).sum(axis=1)


def _rounded_probabilities(split: Split, priors: Floats) -> Floats:
    """By a running product, not by logarithms: a class that underflows to 0 stays there."""
    product = np.tile(priors, (len(split.test_rows), 1))
    for masses in split.map_blocks(partial(_rounded_block, y=split.y, n_classes=len(priors))):
        _multiply(product, masses)
    return product / product.cumsum(axis=1)[:, -1:]  # in class order: last bits decide AUC's ties


def _rounded_block(block: Block, y: Ints, n_classes: int) -> Floats:
    """Test rows by features by classes: the probability of each value."""
    gaps = np.diff(np.sort(block.train, axis=0), axis=0)
    n_gaps = (gaps > 0).sum(axis=0)
    step = np.where(n_gaps > 0, np.nansum(gaps, axis=0) / np.maximum(n_gaps, 1), LONE_VALUE_STEP)
    _, mean, variance = _moments(np.rint(block.train / step) * step, y, n_classes)
    test = np.where(block.n_levels == 0, np.rint(block.test / step) * step, np.nan)
    masses = _level_shares(*block, y, n_classes)
    _fill_normal_masses(masses, test, mean, np.maximum(np.sqrt(variance), step / 6), step)
    return masses


@kernel
def _moments(values: Floats, y: Ints, n_classes: int) -> tuple[Floats, Floats, Floats]:
    """The count, mean and variance of the known values, classes by features; 0 if none."""
    shape = (n_classes, values.shape[1])
    count, mean, variance = np.zeros(shape), np.zeros(shape), np.zeros(shape)
    for row, label in enumerate(y):
        for feature in range(shape[1]):
            if not np.isnan(values[row, feature]):  # Welford's update: exact for a constant
                count[label, feature] += 1
                share = 1 / count[label, feature]
                surprise = values[row, feature] - mean[label, feature]
                mean[label, feature] += surprise * share
                spread = variance[label, feature] + surprise * surprise * share
                variance[label, feature] = spread * (1 - share)
    return count, mean, variance


@kernel
def _level_shares(train: Floats, test: Floats, n_levels: Ints, y: Ints, n_classes: int) -> Floats:
    """Test rows by features by classes: the level's Laplace estimate; 1 if there is no level."""
    shares = np.ones((len(test), len(n_levels), n_classes))
    for feature, levels in enumerate(n_levels):
        if levels == 0:
            continue
        counts, known = np.zeros((levels, n_classes)), np.zeros(n_classes)
        for row, label in enumerate(y):
            if 0 <= train[row, feature] < levels:
                counts[int(train[row, feature]), label] += 1
                known[label] += 1
        for row in range(len(test)):
            if 0 <= test[row, feature] < levels:
                for label in range(n_classes):
                    count = counts[int(test[row, feature]), label]
                    shares[row, feature, label] = (count + 1) / (known[label] + levels)
    return shares


@kernel
def _fill_normal_masses(
    masses: Floats, test: Floats, mean: Floats, deviation: Floats, step: Floats
) -> None:
    """For each known value, the normal's mass within half a step of it."""
    for row in range(len(test)):
        for feature in range(len(step)):
            for label in range(len(mean)):
                offset, half = test[row, feature] - mean[label, feature], step[feature] / 2
                if not np.isnan(offset):
                    upper = _normal_cdf((offset + half) / deviation[label, feature])
                    lower = _normal_cdf((offset - half) / deviation[label, feature])
                    masses[row, feature, label] = max(upper - lower, LEAST_MASS)


@kernel
def _normal_cdf(z: float) -> float:
    tail = math.erfc(abs(z) * math.sqrt(0.5)) / 2
    return 1 - tail if z > 0 else tail


@kernel
def _multiply(product: Floats, masses: Floats) -> None:
    """Multiply in one feature after another, scaling a row up whenever all of it is tiny."""
    for row in range(len(product)):
        for feature in range(masses.shape[1]):
            highest = 0.0
            for label in range(product.shape[1]):
                product[row, label] *= masses[row, feature, label]
                highest = max(highest, product[row, label])
            if highest < LEAST_MASS:
                for label in range(product.shape[1]):
                    product[row, label] *= 1e75
