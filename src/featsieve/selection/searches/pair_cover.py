"""Forward selection that spends each feature on the pairs of classes that are still confused.

A panel puts a squared Mahalanobis distance D between two classes. That pair is worth
D / (D + HALF_WORTH), so a pair that is already far apart has little left to give. Conditioning all
candidates on each new member (a step of Cholesky's factorisation) gives their exact gains in D
without a features-by-features matrix.
"""

from typing import NamedTuple

import numpy as np

from featsieve.data.problem import Floats, Ints
from featsieve.runtime.kernels import kernel

HALF_WORTH = 3.0
# A gain that rests on other features alone is seldom repeated in new samples. So each gain is
# weighted by this power of the share of its term's variance that the class explains.
RELEVANCE_POWER = 0.25
# A candidate keeps 1 - r ** COPY_POWER of its gain: 90% at r = 0.75, none if it is a copy.
COPY_POWER = 8
_ONE = np.float32(1)


class Discriminant(NamedTuple):
    """A linear discriminant model of some standardised terms, which are the columns throughout."""

    terms: Floats
    sizes: Ints
    """The number of samples in each class."""
    means: Floats
    """A row for each class."""
    variances: Floats
    """Within classes."""
    loadings: Floats
    """The inner product of two different columns is those terms' covariance within classes."""


def cover_pairs(model: Discriminant, column_of: Ints, k: int) -> Ints:
    """Up to `k` features in order of entry. One enters for its best term, and brings its others."""
    first, second = np.triu_indices(len(model.sizes), 1)
    pair_weights = model.sizes[first] * model.sizes[second]  # pairs of samples, as AUC counts
    relevance = (model.sizes @ model.means**2 / len(model.terms)) ** RELEVANCE_POWER
    unit_terms = model.terms / np.sqrt(len(model.terms))
    floats = unit_terms, model.means, model.variances, model.loadings, relevance, pair_weights
    most_terms = np.sort(np.unique(column_of, return_counts=True)[1])[-k:].sum()
    return _search(
        *(np.ascontiguousarray(array, dtype=np.float32) for array in floats),
        np.stack([first, second], axis=1),
        column_of.astype(np.int64),
        np.zeros((most_terms, len(column_of)), dtype=np.float32),
        min(k, len(column_of)),
    )


@kernel
def _search(
    unit_terms: Floats,
    means: Floats,
    variances: Floats,
    loadings: Floats,
    relevance: Floats,
    pair_weights: Floats,
    pairs: Ints,
    column_of: Ints,
    cholesky: Floats,
    k: int,
) -> Ints:
    """`means` and `variances` are overwritten with what is left of them, given the panel."""
    n_terms = len(column_of)
    panel = np.empty(k, dtype=np.int64)
    distances = np.zeros(len(pairs), dtype=np.float32)
    novelty = np.ones(n_terms, dtype=np.float32)
    n_entered = 0
    for size in range(k):
        gains = _gains(means, variances, pairs, pair_weights, distances)
        best, best_merit = -1, 0.0
        for term in range(n_terms):
            merit = gains[term] * relevance[term] * novelty[term]
            if merit > best_merit:
                best, best_merit = term, merit
        if best < 0:
            return panel[:size]
        panel[size] = column_of[best]
        for term in range(n_terms):
            if column_of[term] == panel[size]:
                for pair in range(len(pairs)):
                    gap = means[pairs[pair, 0], term] - means[pairs[pair, 1], term]
                    distances[pair] += gap * gap / variances[term]
                _condition(term, means, variances, loadings, cholesky, n_entered)
                _discount_copies(term, unit_terms, novelty)
                n_entered += 1
    return panel


@kernel
def _gains(
    means: Floats, variances: Floats, pairs: Ints, pair_weights: Floats, distances: Floats
) -> Floats:
    """How much each term would add to the weighted worth of all pairs, up to a constant factor."""
    gains = np.zeros(len(variances), dtype=np.float32)
    for pair in range(len(pairs)):
        first, second = means[pairs[pair, 0]], means[pairs[pair, 1]]
        offset = distances[pair] + np.float32(HALF_WORTH)
        worth_left = pair_weights[pair] / offset
        for term in range(len(gains)):
            gap = first[term] - second[term]
            gains[term] += worth_left * gap * gap / (gap * gap + offset * variances[term])
    return gains


@kernel
def _condition(
    member: int, means: Floats, variances: Floats, loadings: Floats, cholesky: Floats, step: int
) -> None:
    """Take out of every term what `member` predicts of it within classes."""
    slopes = cholesky[step]
    scale = _ONE / np.sqrt(variances[member])
    _add_inner_products(slopes, loadings, member, scale)
    _add_inner_products(slopes, cholesky[:step], member, -scale)
    slopes[member] = 0  # it is never a candidate again
    for label in range(len(means)):
        explained = means[label, member] * scale
        for term in range(len(slopes)):
            means[label, term] -= explained * slopes[term]
    for term in range(len(slopes)):
        variances[term] -= slopes[term] * slopes[term]


@kernel
def _discount_copies(member: int, unit_terms: Floats, novelty: Floats) -> None:
    """The shrunken covariance lets a near copy pass for a second measurement. This does not."""
    correlations = np.zeros(len(novelty), dtype=np.float32)
    _add_inner_products(correlations, unit_terms, member, _ONE)
    for term in range(len(novelty)):
        novelty[term] = min(novelty[term], _ONE - correlations[term] ** COPY_POWER)
    novelty[member] = 0


@kernel
def _add_inner_products(totals: Floats, columns: Floats, member: int, scale: float) -> None:
    for row in range(len(columns)):
        factor = columns[row, member] * scale
        for term in range(len(totals)):
            totals[term] += factor * columns[row, term]
