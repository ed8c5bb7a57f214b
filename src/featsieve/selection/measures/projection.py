"""Orthonormal bases, to measure how much of a feature an outcome explains beyond a nuisance."""

import numpy as np

from featsieve.data.problem import Floats


def nuisance_basis(nuisance: Floats) -> Floats:
    """A basis for the constant and the columns of `nuisance`, which has a row for each sample."""
    constant = np.full((len(nuisance), 1), len(nuisance) ** -0.5)
    return np.hstack([constant, added_basis(nuisance, constant)])


def added_basis(columns: Floats, given: Floats) -> Floats:
    """A basis for what `columns` add to the basis `given`. Where they add nothing, it has zeros.

    `columns` may be a stack of matrices.

    Examples
    --------
    >>> columns = np.array([[1.0, 1], [1, 1], [0, 1], [0, 1]])
    >>> np.abs(added_basis(columns, np.full((4, 1), 0.5))).round(2).tolist()
    [[0.0, 0.5], [0.0, 0.5], [0.0, 0.5], [0.0, 0.5]]
    """
    if not columns.shape[-1]:
        return columns
    left = columns - given @ (given.T @ columns)
    strengths, axes = np.linalg.eigh(left.mT @ left)
    return left @ (axes / np.sqrt(np.where(strengths > 1e-7, strengths, np.inf))[..., None, :])
