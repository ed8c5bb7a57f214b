"""Multinomial logistic regression with a ridge penalty, solved by L-BFGS in one kernel.

It minimises the same function as scikit-learn's `LogisticRegression`, whose checks and calls into
SciPy take about ten times as long as this whole fit on a small panel.

References
----------
le Cessie and van Houwelingen (1992). Ridge estimators in logistic regression. Applied Statistics.
Liu and Nocedal (1989). On the limited memory BFGS method. Mathematical Programming.
"""

from functools import cache
from typing import Literal, NamedTuple

import numpy as np

from featsieve.data.problem import Floats, Ints
from featsieve.outcomes.outcome import GIVEN_RIDGE
from featsieve.outcomes.vectors import add, dot
from featsieve.runtime.kernels import VECTORISE, kernel

Baseline = Literal["none", "last_class"]
Solver = Literal["lbfgs", "bfgs"]

# A class that was never seen gets this intercept: probability 0, in numbers that JSON can hold.
ABSENT_INTERCEPT = -1000.0
GRADIENT_TOLERANCE = 1e-6  # for each row
MAX_ITERATIONS = 1000
MEMORY = {"lbfgs": 8, "bfgs": 100}  # past steps from which the curvature is estimated


class _Objective(NamedTuple):
    """What is minimised, over a flat vector of weights: contrasts by columns."""

    design: Floats
    """Columns by rows. The last column is the intercept's, and is not penalised."""
    y: Ints
    contrasts: Floats
    """Classes by contrasts."""
    offsets: Floats
    """Added to each class's logit."""
    ridge: float
    n_given: int = 0
    """So many leading columns, such as covariates, have `GIVEN_RIDGE` whatever the ridge."""


def fit_logistic(
    Z: Floats,
    y: Ints,
    n_classes: int,
    ridge: float = 1.0,
    baseline: Baseline = "none",
    solver: Solver = "lbfgs",
) -> tuple[Floats, Floats]:
    """Minimise the sum of log-losses plus `ridge / 2` times the sum of squared weights.

    Every class has its weights, also when there are two. So scikit-learn's `C` is `1 / ridge`
    for three classes or more, and `2 / ridge` for two.

    Parameters
    ----------
    Z : (n, d) array, centred and scaled as by `Preprocessing`.
    y : (n,) class numbers below `n_classes`.
    baseline : with `last_class`, that class's weights are 0, so the order of the classes matters.
    solver : `bfgs` remembers more steps and does not rescale its first guess at the curvature.
        That matters only where classes are separable and the ridge is next to nothing: the loss
        is then flat, and the answer is wherever the solver's path stops.

    Returns
    -------
    weights : (d, n_classes) array
    intercepts : (n_classes,) array

    Examples
    --------
    >>> Z = np.array([[-2.0], [-1], [1], [2]])
    >>> weights, intercepts = fit_logistic(Z, np.array([0, 0, 2, 2]), n_classes=3)
    >>> logistic_probabilities(Z[:2], weights, intercepts).round(2)
    array([[0.94, 0.  , 0.06],
           [0.79, 0.  , 0.21]])
    """
    contrasts, offsets = _coding(y, n_classes, baseline)
    # The intercept's column is as large as the others, which keeps the problem well conditioned.
    unit = float(np.sqrt(np.vdot(Z, Z) / max(Z.size, 1))) or 1.0
    design = np.empty((Z.shape[1] + 1, len(Z)))
    design[:-1], design[-1] = Z.T, unit
    objective = _Objective(design, np.array(y, dtype=np.int64), contrasts, offsets, float(ridge))
    start, tolerance = np.zeros(contrasts.shape[1] * len(design)), GRADIENT_TOLERANCE * len(y)
    solution = _minimise(objective, start, tolerance, MEMORY[solver], solver == "lbfgs")
    by_class = solution.reshape(-1, len(design)).T @ contrasts.T
    return by_class[:-1], by_class[-1] * unit + offsets


def logistic_path(
    terms: Floats, y: Ints, n_classes: int, widths: Ints, ridges: Floats, tolerance: float
) -> Floats:
    """`fit_logistic` at each ridge on the leading `widths` of `terms`, each from the last answer.

    `terms` is standardised terms by samples. `widths` ascend, and the first is the number of
    terms that are given. The result is ridges by widths by (the intercept, then the terms) by
    classes, with zeros for the terms left out.
    """
    contrasts, offsets = _coding(y, n_classes, "none")
    terms, y = np.ascontiguousarray(terms, dtype=np.float64), y.astype(np.int64)
    path = _path(terms, y, contrasts, offsets, widths, ridges, tolerance) @ contrasts.T
    path[:, :, 0] += offsets
    return path


def logistic_probabilities(Z: Floats, weights: Floats, intercepts: Floats) -> Floats:
    """Each row's probability of each class, under what `fit_logistic` returned."""
    return softmax(Z @ weights + intercepts)


def softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)


def _coding(y: Ints, n_classes: int, baseline: Baseline) -> tuple[Floats, Floats]:
    """An `_Objective`'s contrasts and offsets."""
    is_present = np.bincount(y, minlength=n_classes) > 0
    offsets = np.where(is_present, 0.0, ABSENT_INTERCEPT)
    return _contrasts(tuple(is_present.tolist()), baseline), offsets


@cache
def _contrasts(is_present: tuple[bool, ...], baseline: Baseline) -> Floats:
    """An orthonormal basis for a feature's class weights, with one vector fewer than classes.

    Without a baseline the best weights sum to 0, and Helmert's contrasts span those.
    """
    present = np.flatnonzero(is_present)
    if baseline == "last_class":
        return np.eye(len(is_present)).take(present[:-1], axis=1)
    basis = np.zeros((len(is_present), len(present) - 1))
    for count in range(1, len(present)):
        basis[present[:count], count - 1] = 1
        basis[present[count], count - 1] = -count
    return basis / np.linalg.norm(basis, axis=0)


@kernel
def _path(
    terms: Floats,
    y: Ints,
    contrasts: Floats,
    offsets: Floats,
    widths: Ints,
    ridges: Floats,
    tolerance: float,
) -> Floats:
    n_contrasts = contrasts.shape[1]
    path = np.zeros((len(ridges), len(widths), 1 + len(terms), n_contrasts))
    if not n_contrasts:
        return path
    for size, width in enumerate(widths):
        design = np.vstack((terms[:width], np.ones((1, len(y)))))
        for place, ridge in enumerate(ridges):
            start = np.zeros(n_contrasts * (width + 1))
            # The narrower model's answer, plus what the new terms did at the last ridge.
            for slot in range(len(start)):
                contrast, term = slot // (width + 1), (slot + 1) % (width + 1)
                start[slot] = path[place, size - 1, term, contrast] if size else 0.0
                if place:
                    start[slot] += path[place - 1, size, term, contrast]
                    start[slot] -= path[place - 1, size - 1, term, contrast] if size else 0.0
            objective = _Objective(design, y, contrasts, offsets, ridge, widths[0])
            solution = _minimise(objective, start, tolerance, 8, True)
            for slot in range(len(start)):
                path[place, size, (slot + 1) % (width + 1), slot // (width + 1)] = solution[slot]
    return path


@kernel(fastmath=VECTORISE)
def _minimise(
    objective: _Objective, weights: Floats, tolerance: float, memory: int, rescale: bool
) -> Floats:
    """From `weights`, until the gradient's length is at most `tolerance`."""
    size = len(weights)
    gradient, step = np.zeros(size), np.zeros(size)
    # Ring buffers of past steps, the changes in the gradient that they made, and their products.
    steps, changes = np.empty((memory, size)), np.empty((memory, size))
    curvatures = np.zeros(memory)
    loss, residuals = _loss(objective, weights)
    for iteration in range(MAX_ITERATIONS):
        previous, gradient = gradient, _gradient(objective, weights, residuals)
        slope = np.sqrt(dot(gradient, gradient))
        if slope <= tolerance:
            break
        scale = 1 / slope
        if iteration > 0:
            slot = (iteration - 1) % memory
            for i in range(size):
                steps[slot, i], changes[slot, i] = step[i], gradient[i] - previous[i]
            curvatures[slot] = dot(steps[slot], changes[slot])
            if curvatures[slot] > 0:
                scale = curvatures[slot] / dot(changes[slot], changes[slot])
        step = _full_step(gradient, steps, changes, curvatures, iteration, scale if rescale else 1)
        for _ in range(50):  # shorten the step to a parabola's low point until the loss falls
            trial = weights.copy()
            add(trial, 1.0, step)
            new_loss, residuals = _loss(objective, trial)
            promised = -dot(gradient, step)
            if new_loss <= loss - 1e-4 * promised:
                break
            add(step, min(0.5, max(0.1, promised / (2 * (new_loss - loss + promised)))) - 1, step)
        if not new_loss < loss:
            break  # rounding hides any further gain
        weights, loss = trial, new_loss
    return weights


@kernel(fastmath=VECTORISE)
def _loss(objective: _Objective, weights: Floats) -> tuple[float, Floats]:
    """The penalised loss, and its derivative by each contrast's score in each row."""
    design, y, contrasts, offsets, ridge, n_given = objective
    logits = np.dot(contrasts, np.dot(weights.reshape((contrasts.shape[1], len(design))), design))
    loss = 0.0
    for row in range(len(y)):
        highest = -np.inf
        for label in range(len(offsets)):
            logits[label, row] += offsets[label]
            highest = max(highest, logits[label, row])
        loss += highest - logits[y[row], row]
        total = 0.0
        for label in range(len(offsets)):
            gap = logits[label, row] - highest  # below -37, its exponential is lost beside 1
            logits[label, row] = 1.0 if gap == 0 else 0.0 if gap < -37 else np.exp(gap)
            total += logits[label, row]
        loss += np.log(total)
        for label in range(len(offsets)):
            logits[label, row] *= 1 / total
        logits[y[row], row] -= 1
    for start in range(0, len(weights), len(design)):
        given = weights[start : start + n_given]
        penalised = weights[start + n_given : start + len(design) - 1]
        loss += ridge / 2 * dot(penalised, penalised)
        if n_given:
            loss += GIVEN_RIDGE / 2 * dot(given, given)
    return loss, np.dot(contrasts.T, logits)


@kernel(fastmath=VECTORISE)
def _gradient(objective: _Objective, weights: Floats, residuals: Floats) -> Floats:
    width = len(objective.design)
    gradient = np.dot(residuals, objective.design.T).ravel()
    for start in range(0, len(weights), width):
        first = start + objective.n_given
        add(gradient[start:first], GIVEN_RIDGE, weights[start:])
        add(gradient[first : start + width - 1], objective.ridge, weights[first:])
    return gradient


@kernel(fastmath=VECTORISE)
def _full_step(
    gradient: Floats, steps: Floats, changes: Floats, curvatures: Floats, n_past: int, scale: float
) -> Floats:
    """The two-loop recursion. `scale` is the first guess at the inverse curvature."""
    memory = len(curvatures)
    step, shares, oldest = np.zeros(len(gradient)), np.zeros(memory), max(0, n_past - memory)
    add(step, -1.0, gradient)
    for past in range(n_past - 1, oldest - 1, -1):
        slot = past % memory
        if curvatures[slot] > 0:
            shares[slot] = dot(steps[slot], step) / curvatures[slot]
            add(step, -shares[slot], changes[slot])
    for i in range(len(step)):
        step[i] *= scale
    for past in range(oldest, n_past):
        slot = past % memory
        if curvatures[slot] > 0:
            add(step, shares[slot] - dot(changes[slot], step) / curvatures[slot], steps[slot])
    return step
