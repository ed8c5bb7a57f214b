"""Forward selection by least squares, which believes every correlation.

In a spectrum, neighbours correlate at .999 and the signal lies in their small differences. The
cautious search takes those for noise, and a feature's neighbours for its copies.
"""

import numpy as np

from featsieve.data.problem import Floats, Ints
from featsieve.runtime.kernels import VECTORISE, kernel
from featsieve.selection.measures.projection import nuisance_basis

# Of a term's variance. What is left of it below this may be rounding.
LEAST_NEW = 1e-6


def stepwise(
    terms: Floats, target: Floats, nuisance: Floats, owners: Ints, n_kept: int, k: int
) -> Ints:
    """Up to `k` features in order of entry. `terms` is samples by terms, and is overwritten.

    `owners` numbers each term's feature, ascending from 0. The first `n_kept` enter in any case.
    """
    given = nuisance_basis(nuisance)
    terms -= given.astype(np.float32) @ (given.T.astype(np.float32) @ terms)
    left = target - given @ (given.T @ target)
    most_terms = np.sort(np.bincount(owners))[-k:].sum()
    return _search(terms, left, owners, most_terms, n_kept, min(k, owners[-1] + 1))


@kernel(fastmath=VECTORISE)
def _search(
    terms: Floats, left: Floats, owners: Ints, most_terms: int, n_kept: int, k: int
) -> Ints:
    n_samples, n_terms = terms.shape
    squares, products = np.zeros(n_terms), np.zeros(n_terms)
    for row in range(n_samples):
        for term in range(n_terms):
            squares[term] += np.float64(terms[row, term]) ** 2
            products[term] += terms[row, term] * left[row]
    panel, basis, n_entered = np.arange(k), np.empty((most_terms, n_samples)), 0
    least, gains = LEAST_NEW * n_samples, np.empty(n_terms)
    for size in range(k):
        if size >= n_kept:
            for term in range(n_terms):
                gains[term] = products[term] ** 2 / (squares[term] + least)
            if not gains.max() > 0:
                return panel[:size]
            panel[size] = owners[gains.argmax()]
        first = np.searchsorted(owners, panel[size])
        for member in range(first, np.searchsorted(owners, panel[size] + 1)):
            new = basis[n_entered]
            new[:] = terms[:, member]
            _make_orthonormal(new, basis[:n_entered], least)
            n_entered += 1
            shares, explained = np.zeros(n_terms, dtype=np.float32), 0.0
            for row in range(n_samples):
                explained += new[row] * left[row]
                own = np.float32(new[row])
                for term in range(n_terms):
                    shares[term] += own * terms[row, term]
            squares[member] = np.inf  # it is never a candidate again
            for term in range(n_terms):
                squares[term] = max(squares[term] - np.float64(shares[term]) ** 2, 0.0)
                products[term] -= shares[term] * explained
    return panel


@kernel(fastmath=VECTORISE)
def _make_orthonormal(vector: Floats, basis: Floats, least: float) -> None:
    """It becomes 0 if its square beyond the basis is below `least`."""
    for other in basis:
        share = 0.0
        for row in range(len(vector)):
            share += vector[row] * other[row]
        for row in range(len(vector)):
            vector[row] -= share * other[row]
    square = (vector * vector).sum()
    vector *= square**-0.5 if square > least else 0.0
