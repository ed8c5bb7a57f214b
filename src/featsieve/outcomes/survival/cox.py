"""Cox regression with a ridge penalty.

Newton's steps are found by conjugate gradients, so a step costs samples times terms, and no matrix
of terms by terms is formed. Each is halved until it lowers the loss, which is strictly convex: so
the fit converges on any input, separated and collinear ones too.
"""

import numpy as np

from featsieve.data.labels import Labels
from featsieve.data.problem import Floats, Ints
from featsieve.outcomes.outcome import GIVEN_RIDGE
from featsieve.outcomes.survival.likelihood import (
    Likelihood,
    RiskSets,
    curvature,
    likelihood,
    risk_sets,
)
from featsieve.outcomes.vectors import add, dot
from featsieve.runtime.kernels import VECTORISE, kernel

# Of twice what a step promises to take off the loss. Chance alone gives each term about 1.
ROUGH_TOLERANCE = 0.3
FINAL_TOLERANCE = 1e-12
MOST_STEPS = 200
MOST_HALVINGS = 40


def fit_cox(terms: Floats, y: Labels, ridge: float, strata: Ints | None = None) -> Floats:
    """The weights that minimise the loss plus `ridge / 2` times the sum of their squares.

    `terms` is terms by samples.

    Examples
    --------
    >>> from featsieve.data.labels import survival_labels
    >>> y = survival_labels(event=[1, 1, 0, 1], time=[1, 2, 3, 4])
    >>> fit_cox(np.array([[1.0, 0, 1, 0]]), y, ridge=1e-9).round(3)
    array([0.347])
    """
    widths, ridges = np.array([0, len(terms)]), np.array([ridge])
    return cox_path(terms, y, widths, ridges, strata, FINAL_TOLERANCE)[0, 1]


def last_weight(terms: Floats, y: Labels, penalties: Floats, strata: Ints) -> tuple[float, float]:
    """The weight of the last of a few terms, and its variance."""
    sets, weights = risk_sets(y, strata), np.zeros(len(terms))
    ordered = _ordered(terms, sets)
    minimise(ordered, np.zeros(len(y)), sets, penalties, weights, FINAL_TOLERANCE)
    at = likelihood(weights @ ordered, sets)
    information = ordered @ np.transpose([curvature(at, term, sets) for term in ordered])
    return weights[-1], np.linalg.inv(information + np.diag(penalties))[-1, -1]


def cox_path(
    terms: Floats, y: Labels, widths: Ints, ridges: Floats, strata: Ints | None, tolerance: float
) -> Floats:
    """Ridges by widths by terms. The first width counts the terms that are given."""
    sets = risk_sets(y, strata)
    penalties = np.where(np.arange(len(terms)) < widths[0], GIVEN_RIDGE, ridges[:, None])
    return _path(_ordered(terms, sets), sets, widths.astype(np.int64), penalties, tolerance)


def _ordered(terms: Floats, sets: RiskSets) -> Floats:
    ordered = np.ascontiguousarray(terms[:, sets.order], dtype=np.float64)
    return ordered - ordered.mean(axis=1, keepdims=True)


@kernel
def _path(
    terms: Floats, sets: RiskSets, widths: Ints, penalties: Floats, tolerance: float
) -> Floats:
    path, offsets = np.zeros((len(penalties), len(widths), len(terms))), np.zeros(terms.shape[1])
    for ridge in range(len(penalties)):
        weights = np.zeros(len(terms))
        for place, width in enumerate(widths):
            own = penalties[ridge, :width]
            minimise(terms[:width], offsets, sets, own, weights[:width], tolerance)
            path[ridge, place] = weights
    return path


@kernel
def minimise(
    terms: Floats,
    offsets: Floats,
    sets: RiskSets,
    penalties: Floats,
    weights: Floats,
    tolerance: float,
) -> float:
    """Improve `weights` in place, and return the loss without the penalty."""
    at = likelihood(offsets + _combined(terms, weights), sets)
    for _ in range(MOST_STEPS):
        gradient = _products(terms, at.expected - sets.events) + penalties * weights
        step = _newton_step(terms, at, sets, penalties, gradient, min(tolerance**0.25, 0.02))
        promise = -dot(gradient, step)
        if not promise > 0:
            break
        cost, length = at.loss + dot(penalties * weights, weights) / 2, 1.0
        rounding = 1e-13 * cost
        for _ in range(MOST_HALVINGS):
            tried = weights + length * step
            there = likelihood(offsets + _combined(terms, tried), sets)
            gain = cost - there.loss - dot(penalties * tried, tried) / 2
            if gain + rounding >= 1e-4 * length * promise:
                break
            length /= 2
        else:
            break
        weights[:], at = tried, there
        if promise <= max(tolerance, rounding):
            break
    return at.loss


@kernel(fastmath=VECTORISE)
def _newton_step(
    terms: Floats, at: Likelihood, sets: RiskSets, penalties: Floats, gradient: Floats, rest: float
) -> Floats:
    """Conjugate gradients, until the residual's square has shrunk to the share `rest`."""
    diagonal = penalties + 1e-300
    for term in range(len(terms)):
        total = 0.0
        for row in range(terms.shape[1]):
            total += at.expected[row] * terms[term, row] ** 2
        diagonal[term] += total
    step, residual = np.zeros(len(terms)), -gradient
    direction = residual / diagonal
    size = first = dot(residual, direction)
    for _ in range(2 * len(terms) + 10):
        if size <= rest * first:
            break
        bent = _products(terms, curvature(at, _combined(terms, direction), sets))
        bent += penalties * direction
        bend = dot(direction, bent)
        if not bend > 0:
            break
        step += size / bend * direction
        residual -= size / bend * bent
        before, size = size, dot(residual, residual / diagonal)
        direction = residual / diagonal + size / before * direction
    return step


@kernel(fastmath=VECTORISE)
def _combined(terms: Floats, weights: Floats) -> Floats:
    scores = np.zeros(terms.shape[1])
    for term in range(len(terms)):
        add(scores, weights[term], terms[term])
    return scores


@kernel
def _products(terms: Floats, values: Floats) -> Floats:
    products = np.empty(len(terms))
    for term in range(len(terms)):
        products[term] = dot(terms[term], values)
    return products
