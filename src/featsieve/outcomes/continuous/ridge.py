"""Least squares with a ridge penalty. One factorisation gives the models of all widths."""

import numpy as np

from featsieve.data.problem import Floats, Ints
from featsieve.outcomes.outcome import GIVEN_RIDGE, Calibration
from featsieve.outcomes.trust import trusted
from featsieve.runtime.kernels import VECTORISE, kernel


def ridge_path(terms: Floats, y: Floats, widths: Ints, ridges: Floats) -> Floats:
    """Ridges by widths by (the intercept, then the terms). The first width is of given terms.

    Examples
    --------
    >>> x = np.array([[0.0, 1, 2, 3]])
    >>> ridge_path(x, 1 + 2 * x[0], np.array([0, 1]), np.array([1e-9])).round(6).tolist()
    [[[4.0, 0.0], [1.0, 2.0]]]
    """
    terms, mean = np.asarray(terms, dtype=np.float64), y.mean()
    centres = terms.mean(axis=1)
    terms = terms - centres[:, None]
    # Where the features are hardly penalised the fit is close, and a shrunken covariate would show.
    given = np.minimum(GIVEN_RIDGE, ridges[:, None])
    penalties = np.where(np.arange(len(terms)) < widths[0], given, ridges[:, None])
    weights = _solve(terms @ terms.T, terms @ (y - mean), widths.astype(np.int64), penalties)
    return np.concatenate([mean - weights @ centres[:, None], weights], axis=-1)


def likeliest_ridge(features: Floats, y: Floats) -> float:
    """The ridge under which `y` is likeliest, if the weights of all `features` are random."""
    centred, left = features - features.mean(axis=0), y - y.mean()
    strengths, axes = np.linalg.eigh(centred.T @ centred)
    strengths, products = np.maximum(strengths, 0), left @ centred @ axes
    ridges = max(strengths.sum(), 1) * np.logspace(-9, 1, 41)[:, None]
    errors = np.maximum(left @ left - (products**2 / (strengths + ridges)).sum(axis=1), 1e-300)
    costs = (len(y) - 1) * np.log(errors) + np.log1p(strengths / ridges).sum(axis=1)
    return float(ridges[costs.argmin(), 0])


def calibrate(base: Floats, gains: Floats, y: Floats, n_patients: int) -> Calibration:
    """Each candidate's slope by least squares on its held-out scores."""
    left, gains = y - base[:, 0], gains[..., 0]
    products, squares = np.maximum(gains @ left, 0), np.einsum("...i,...i", gains, gains)
    slopes = products / np.maximum(squares, 1e-300)
    losses = np.maximum(1 - slopes * products / max(left @ left, 1e-300), 1e-12)
    return Calibration(trusted(slopes, -n_patients * np.log(losses)), losses)


@kernel(fastmath=VECTORISE)
def _solve(products: Floats, targets: Floats, widths: Ints, penalties: Floats) -> Floats:
    """The leading block of a Cholesky factor is the factor of the leading block."""
    n_terms = len(targets)
    path = np.zeros((len(penalties), len(widths), n_terms))
    factor, solved = np.zeros((n_terms, n_terms)), np.zeros(n_terms)
    for ridge in range(len(penalties)):
        for row in range(n_terms):
            for column in range(row + 1):
                left = products[row, column]
                for inner in range(column):
                    left -= factor[row, inner] * factor[column, inner]
                if column < row:
                    factor[row, column] = left / factor[column, column]
                else:
                    factor[row, row] = np.sqrt(max(left, 0.0) + penalties[ridge, row])
            left = targets[row]
            for inner in range(row):
                left -= factor[row, inner] * solved[inner]
            solved[row] = left / factor[row, row]
        for place, width in enumerate(widths):
            weights = path[ridge, place]
            weights[:width] = solved[:width]
            for row in range(width - 1, -1, -1):
                weights[row] /= factor[row, row]
                for inner in range(row):
                    weights[inner] -= factor[row, inner] * weights[row]
    return path
