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

from featsieve.classifiers.split import ABSENT_SCORE, Block, Split
from featsieve.data.problem import Floats, Ints
from featsieve.runtime.kernels import kernel

Density = Literal["normal", "rounded"]

LONE_VALUE_STEP = 0.01  # what `rounded` rounds to where a feature has no two distinct values
LEAST_MASS = 1e-75  # under `rounded`, so that no single feature rules a class out


def classify(
    split: Split,
    density: Density = "normal",
    scores: Literal["log_odds", "probabilities"] = "log_odds",
) -> Floats:
    """Each class's posterior.

    Parameters
    ----------
    density
        `normal` adds the feature's overall variance to each class's sum of squares, so that a
        class of one or two samples has a width. `rounded` rounds values to the mean gap between
        distinct ones, and keeps the deviation above a sixth of that gap.
    scores
        With many features, `probabilities` round to 0 or 1 and so lose the samples' order, which
        is what AUC measures. `log_odds` keep it.
    """
    n_classes = split.problem.n_classes
    work = partial(_log_likelihoods, y=split.y, n_classes=n_classes, density=density)
    joint = split.sum_over_blocks(work) + np.log(split.class_counts + 1)
    if density == "normal":
        joint[:, split.class_counts == 0] = ABSENT_SCORE
    if scores == "log_odds":
        others = np.where(np.eye(n_classes, dtype=bool), ABSENT_SCORE, joint[:, None, :])
        return joint - np.logaddexp.reduce(others, axis=2)
    odds = np.exp(joint - joint.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def _log_likelihoods(block: Block, y: Ints, n_classes: int, density: Density) -> Floats:
    """Test rows by classes, summed over the block's features."""
    total = np.zeros((len(block.test), n_classes))
    train, test, is_numeric = block.train, block.test, block.n_levels == 0
    if not is_numeric.all():
        _add_nominal(total, train, test, block.n_levels, y)
        train, test = train.compress(is_numeric, axis=1), test.compress(is_numeric, axis=1)
    if is_numeric.any():
        total += (_normal if density == "normal" else _rounded)(train, test, y, n_classes)
    return total


def _normal(train: Floats, test: Floats, y: Ints, n_classes: int) -> Floats:
    _, overall_mean, overall_variance = _moments(train, np.zeros_like(y), 1)
    count, mean, variance = _moments(train, y, n_classes)
    mean = np.where(count > 0, mean, overall_mean)
    variance += overall_variance / np.maximum(count, 1)
    is_constant = overall_variance[0] == 0
    variance[:, is_constant] = 1
    counts_here = ~(np.isnan(test) | is_constant)
    total = counts_here @ np.log(variance).T
    for label in range(n_classes):
        total[:, label] += np.where(counts_here, test - mean[label], 0) ** 2 @ (1 / variance[label])
    return -total / 2


def _rounded(train: Floats, test: Floats, y: Ints, n_classes: int) -> Floats:
    gaps = np.diff(np.sort(train, axis=0), axis=0)
    n_gaps = (gaps > 0).sum(axis=0)
    step = np.where(n_gaps > 0, np.nansum(gaps, axis=0) / np.maximum(n_gaps, 1), LONE_VALUE_STEP)
    _, mean, variance = _moments(np.rint(train / step) * step, y, n_classes)
    deviation = np.maximum(np.sqrt(variance), step / 6)
    return _log_masses(np.rint(test / step) * step, mean, deviation, step)


@kernel
def _moments(values: Floats, y: Ints, n_classes: int) -> tuple[Floats, Floats, Floats]:
    """The count, mean and variance of the known values, classes by features; 0 if there are none."""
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
def _log_masses(test: Floats, mean: Floats, deviation: Floats, step: Floats) -> Floats:
    """The log of the normal's mass within half a step of each value, summed over features."""
    total = np.zeros((len(test), len(mean)))
    for row in range(len(test)):
        for label in range(len(mean)):
            for feature in range(len(step)):
                offset, half = test[row, feature] - mean[label, feature], step[feature] / 2
                if not np.isnan(offset):
                    upper = _normal_cdf((offset + half) / deviation[label, feature])
                    lower = _normal_cdf((offset - half) / deviation[label, feature])
                    total[row, label] += math.log(max(upper - lower, LEAST_MASS))
    return total


@kernel
def _normal_cdf(z: float) -> float:
    tail = math.erfc(abs(z) * math.sqrt(0.5)) / 2
    return 1 - tail if z > 0 else tail


@kernel
def _add_nominal(total: Floats, train: Floats, test: Floats, n_levels: Ints, y: Ints) -> None:
    n_classes = total.shape[1]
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
                    total[row, label] += math.log((count + 1) / (known[label] + levels))
