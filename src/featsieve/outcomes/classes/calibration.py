"""How far to trust a model's logits: one factor, fitted to its predictions of held-out samples.

A ridge alone cannot do this. Features that were picked for fitting look better than they are, so
the ridge that points the weights best is seldom the one that gives them the right size.

References
----------
Platt (1999). Probabilistic outputs for support vector machines, for the softened labels.
"""

import numpy as np

from featsieve.data.problem import Floats, Ints
from featsieve.outcomes.classes.ridge_logistic import softmax
from featsieve.outcomes.outcome import Calibration
from featsieve.outcomes.trust import LEAST_SLOPE, trusted
from featsieve.runtime.kernels import VECTORISE, kernel


def calibrate(base: Floats, gains: Floats, y: Ints, n_patients: int) -> Calibration:
    """`base` is samples by classes, and `gains` a stack of such. Logits are base + slope * gain."""
    truth, prior = np.eye(base.shape[1])[y], softmax(base)
    # As if one more sample had shown no signal, which keeps a perfect split from certainty.
    softened = truth + (prior - truth) / (n_patients + 1)
    stack = gains.reshape(-1, *base.shape)
    slopes, errors, evidence = _fit_slopes(base, stack, truth, softened).T
    return Calibration(
        trusted(slopes, evidence * n_patients / len(y)).reshape(gains.shape[:-2]),
        (errors / max(((prior - truth) ** 2).sum(), 1e-12)).reshape(gains.shape[:-2]),
    )


@kernel
def _fit_slopes(base: Floats, gains: Floats, truth: Floats, softened: Floats) -> Floats:
    """For each candidate: the likeliest slope, its squared error, and its chi-squared against 0."""
    results = np.empty((len(gains), 3))
    without = _loss_at(0.0, base, gains[0], truth, softened)[0]
    for candidate in range(len(gains)):
        slope, low, high = 1.0, 0.0, np.inf
        for _ in range(30):  # Newton's steps, kept within a bracket
            loss, gradient, curvature, error = _loss_at(
                slope, base, gains[candidate], truth, softened
            )
            results[candidate, 0], results[candidate, 1] = slope, error
            results[candidate, 2] = 2 * (without - loss)
            if gradient * gradient <= 1e-4 * curvature or slope <= LEAST_SLOPE:
                break
            low, high = (low, slope) if gradient > 0 else (slope, high)
            slope = min(slope - gradient / curvature, 4 * slope)
            if not low < slope < high:
                slope = (low + high) / 2 if low else high / 8
    return results


@kernel(fastmath=VECTORISE)
def _loss_at(
    slope: float, base: Floats, gain: Floats, truth: Floats, softened: Floats
) -> tuple[float, float, float, float]:
    """The log loss with its first two derivatives by the slope, and the squared error."""
    loss, gradient, curvature, error = 0.0, 0.0, 0.0, 0.0
    odds = np.empty(base.shape[1])
    for row in range(len(base)):
        highest, total, first, second = -np.inf, 0.0, 0.0, 0.0
        for label in range(len(odds)):
            odds[label] = base[row, label] + slope * gain[row, label]
            highest = max(highest, odds[label])
        for label in range(len(odds)):
            below = odds[label] - highest
            loss -= softened[row, label] * below
            gradient -= softened[row, label] * gain[row, label]
            odds[label] = np.exp(below) if below else 1.0
            total += odds[label]
        for label in range(len(odds)):
            share = odds[label] / total
            first += share * gain[row, label]
            second += share * gain[row, label] ** 2
            error += (share - truth[row, label]) ** 2
        loss += np.log(total)
        gradient += first
        curvature += second - first * first
    return loss, gradient, max(curvature, 1e-12), error
