"""Multinomial logistic regression with a ridge penalty, solved by L-BFGS in one kernel.

It minimises the same function as scikit-learn's `LogisticRegression`, whose checks and calls into
SciPy take over ten times as long as this whole fit on a small panel.

References
----------
le Cessie and van Houwelingen (1992). Ridge estimators in logistic regression. Applied Statistics.
Liu and Nocedal (1989). On the limited memory BFGS method. Mathematical Programming.
"""

from functools import cache

import numpy as np

from featsieve.data.problem import Floats, Ints
from featsieve.runtime.kernels import kernel

# A class that was never seen gets this intercept: probability 0, in numbers that JSON can hold.
ABSENT_INTERCEPT = -1000.0
GRADIENT_TOLERANCE = 1e-6  # for each row
MAX_ITERATIONS = 1000
MEMORY = 8  # past steps from which L-BFGS estimates the curvature
VECTORISE = {"reassoc", "contract"}


def fit_logistic(Z: Floats, y: Ints, n_classes: int, ridge: float = 1.0) -> tuple[Floats, Floats]:
    """Minimise the sum of log-losses plus `ridge / 2` times the sum of squared weights.

    Every class has its weights, also when there are two. So scikit-learn's `C` is `1 / ridge`
    for three classes or more, and `2 / ridge` for two.

    Parameters
    ----------
    Z : (n, d) array, centred and scaled as by `Preprocessing`.
    y : (n,) class numbers below `n_classes`.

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
    is_present = np.bincount(y, minlength=n_classes) > 0
    contrasts = _contrasts(tuple(is_present.tolist()))
    offsets = np.where(is_present, 0.0, ABSENT_INTERCEPT)
    # The intercept's column is as large as the others, which keeps the problem well conditioned.
    unit = float(np.sqrt(np.vdot(Z, Z) / max(Z.size, 1))) or 1.0
    design = np.empty((Z.shape[1] + 1, len(Z)))
    design[:-1], design[-1] = Z.T, unit
    solution = _minimise(design, np.array(y, dtype=np.int64), contrasts, offsets, float(ridge))
    by_class = solution.T @ contrasts.T
    return by_class[:-1], by_class[-1] * unit + offsets


def logistic_probabilities(Z: Floats, weights: Floats, intercepts: Floats) -> Floats:
    """Each row's probability of each class, under what `fit_logistic` returned."""
    logits = Z @ weights + intercepts
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


@cache
def _contrasts(is_present: tuple[bool, ...]) -> Floats:
    """An orthonormal basis (Helmert's) of the class weights that sum to 0, as the best ones do.

    Solving in it takes one vector fewer than there are classes: half the work for two classes.
    """
    present = np.flatnonzero(is_present)
    basis = np.zeros((len(is_present), len(present) - 1))
    for count in range(1, len(present)):
        basis[present[:count], count - 1] = 1
        basis[present[count], count - 1] = -count
    return basis / np.linalg.norm(basis, axis=0)


@kernel(fastmath=VECTORISE)
def _minimise(design: Floats, y: Ints, contrasts: Floats, offsets: Floats, ridge: float) -> Floats:
    """The weights, contrasts by columns. `design` is columns by rows, the intercept's last."""
    shape = (contrasts.shape[1], len(design))
    size = shape[0] * shape[1]
    weights, gradient, direction = np.zeros(size), np.zeros(size), np.zeros(size)
    steps, changes = np.zeros((MEMORY, size)), np.zeros((MEMORY, size))
    curvatures = np.zeros(MEMORY)
    loss, residuals = _loss(weights.reshape(shape), design, y, contrasts, offsets, ridge)
    for iteration in range(MAX_ITERATIONS):
        previous, gradient = gradient, _gradient(weights, design, residuals, ridge)
        if np.sqrt(_dot(gradient, gradient)) <= GRADIENT_TOLERANCE * len(y):
            break
        if iteration > 0:
            slot = (iteration - 1) % MEMORY
            for i in range(size):
                steps[slot, i], changes[slot, i] = direction[i], gradient[i] - previous[i]
            curvatures[slot] = _dot(steps[slot], changes[slot])
        direction = _descent_direction(gradient, steps, changes, curvatures, iteration)
        for _ in range(50):  # halve the step until the loss falls enough
            trial = weights.copy()
            _add(trial, 1.0, direction)
            new_loss, residuals = _loss(trial.reshape(shape), design, y, contrasts, offsets, ridge)
            if new_loss <= loss + 1e-4 * _dot(gradient, direction):
                break
            _add(direction, -0.5, direction)
        if not new_loss < loss:
            break  # rounding hides any further gain
        weights, loss = trial, new_loss
    return weights.reshape(shape)


@kernel(fastmath=VECTORISE)
def _loss(
    weights: Floats, design: Floats, y: Ints, contrasts: Floats, offsets: Floats, ridge: float
) -> tuple[float, Floats]:
    """The penalised loss, and its derivative by each contrast's score in each row."""
    logits = np.dot(contrasts, np.dot(weights, design))
    loss = 0.0
    for row in range(len(y)):
        highest = -np.inf
        for label in range(len(offsets)):
            logits[label, row] += offsets[label]
            highest = max(highest, logits[label, row])
        loss += highest - logits[y[row], row]
        total = 0.0
        for label in range(len(offsets)):
            gap = logits[label, row] - highest
            logits[label, row] = 1.0 if gap == 0 else 0.0 if gap < -37 else np.exp(gap)
            total += logits[label, row]
        loss += np.log(total)
        for label in range(len(offsets)):
            logits[label, row] *= 1 / total
        logits[y[row], row] -= 1
    for contrast in range(len(weights)):
        for column in range(len(design) - 1):
            loss += ridge / 2 * weights[contrast, column] * weights[contrast, column]
    return loss, np.dot(contrasts.T, logits)


@kernel(fastmath=VECTORISE)
def _gradient(weights: Floats, design: Floats, residuals: Floats, ridge: float) -> Floats:
    gradient = np.dot(residuals, design.T).ravel()
    for start in range(0, len(weights), len(design)):
        penalised = slice(start, start + len(design) - 1)
        _add(gradient[penalised], ridge, weights[penalised])
    return gradient


@kernel(fastmath=VECTORISE)
def _descent_direction(
    gradient: Floats, steps: Floats, changes: Floats, curvatures: Floats, n_steps: int
) -> Floats:
    """The two-loop recursion, over ring buffers of past steps and changes in the gradient."""
    direction, shares = np.zeros(len(gradient)), np.zeros(MEMORY)
    _add(direction, -1.0, gradient)
    oldest, latest = max(0, n_steps - MEMORY), (n_steps - 1) % MEMORY
    for past in range(n_steps - 1, oldest - 1, -1):
        slot = past % MEMORY
        if curvatures[slot] > 0:
            shares[slot] = _dot(steps[slot], direction) / curvatures[slot]
            _add(direction, -shares[slot], changes[slot])
    if curvatures[latest] > 0:
        scale = curvatures[latest] / _dot(changes[latest], changes[latest])
    else:
        scale = 1 / np.sqrt(_dot(gradient, gradient))
    for i in range(len(direction)):
        direction[i] *= scale
    for past in range(oldest, n_steps):
        slot = past % MEMORY
        if curvatures[slot] > 0:
            correction = _dot(changes[slot], direction) / curvatures[slot]
            _add(direction, shares[slot] - correction, steps[slot])
    return direction


@kernel(fastmath=VECTORISE)
def _dot(left: Floats, right: Floats) -> float:
    total = 0.0
    for i in range(len(left)):
        total += left[i] * right[i]
    return total


@kernel(fastmath=VECTORISE)
def _add(target: Floats, factor: float, term: Floats) -> None:
    for i in range(len(target)):
        target[i] += factor * term[i]
