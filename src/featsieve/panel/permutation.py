"""Is there any signal? The true labels against shuffled ones.

Labelling 0 is the true one, and each other has a seed of its own. A statistic depends on its
labelling alone, so the labellings can be shared out over jobs in any way.

References
----------
Phipson and Smyth (2010). Permutation p-values should never be zero. Statistical Applications in
Genetics and Molecular Biology.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np

from featsieve.data.folds import Folds, relabelled_folds
from featsieve.data.labels import Labels
from featsieve.data.problem import Floats, Ints
from featsieve.panel.contenders import candidates_of
from featsieve.panel.design import Design
from featsieve.panel.given import Given
from featsieve.panel.nested import nested_predictions
from featsieve.panel.scaling import scale_for
from featsieve.panel.shuffling import Shuffler, shuffler_of
from featsieve.runtime.progress import reporting
from featsieve.runtime.seeds import derive_seed
from featsieve.runtime.threads import blocks, map_threads, one_blas_thread
from featsieve.selection.measures.projection import added_basis, nuisance_basis
from featsieve.selection.searches.panel.screening import Candidates

# Few strong features show in the first of these, many weak ones in the last.
TOP_COUNTS = np.array([1, 4, 16, 64, 256])
MOST_CELLS = 1 << 22  # of the labellings that are tried together
CELLS_PER_BLOCK = 1 << 20
N_STRETCHES = 8

DESCRIPTIONS = {
    "features": (
        "The mean share of variance that the outcome explains in its best 1, 4, 16, 64 and 256 "
        "features was compared with its values on shuffled labels, with the features ranked anew "
        "each time and the largest standardised mean as the test statistic."
    ),
    "nested": (
        "The nested cross-validated estimate was compared with its values on shuffled labels, with "
        "folds, selection and the choice of the panel made anew each time."
    ),
}


def permuted_statistics(design: Design, folds: Folds, labellings: Sequence[int]) -> Floats:
    """A row for each labelling."""
    shuffler = shuffler_of(design, folds.all_samples)
    with one_blas_thread():
        if design.settings.test == "features":
            return _feature_statistics(design, folds, shuffler, labellings)
        estimate = reporting(partial(_nested_estimate, design, folds, shuffler), len(labellings))
        return np.array([[estimate(number)] for number in labellings])


def p_value(statistics: Floats) -> float:
    """(b + 1) / (B + 1), where b of the B rows after the first are at least as extreme as it.

    A row counts by its most extreme column. All rows, the first too, are standardised alike, so
    the test is exact.

    Examples
    --------
    >>> p_value(np.array([[3.0], [1], [3], [2], [0]]))
    0.4
    """
    spread = statistics.std(axis=0)
    varies = spread > 1e-9
    if not varies.any():
        return 1.0
    extremity = ((statistics - statistics.mean(axis=0))[:, varies] / spread[varies]).max(axis=1)
    return float(np.mean(extremity >= extremity[0] - 1e-9))


def share_of_ties(statistics: Floats) -> float:
    """The share of shuffles that changed nothing. No p-value can be below it."""
    return float(np.isclose(statistics[1:], statistics[0], rtol=1e-9).all(axis=1).mean())


def _labels(shuffler: Shuffler, seed: int, number: int) -> Labels:
    if number == 0:
        return shuffler.y
    return shuffler.shuffled_labels(derive_seed(seed, "permutation", number))


def _feature_statistics(
    design: Design, folds: Folds, shuffler: Shuffler, labellings: Sequence[int]
) -> Floats:
    """The model is linear, so it can predict only if some feature's level goes with the outcome."""
    rows, memberships = shuffler.comparable_rows, design.outcome.memberships
    candidates = candidates_of(design, scale_for(design, folds.all_samples), rows)
    given = nuisance_basis(Given.of(design, rows).values)
    statistics = []
    for part in blocks(len(labellings), max(1, MOST_CELLS // memberships(folds.y).size)):
        labels = [_labels(shuffler, folds.seed, number) for number in labellings[part]]
        bases = added_basis(np.array([memberships(y)[rows, 1:] for y in labels]), given)
        best = partial(_best_shares, candidates, given, np.ascontiguousarray(bases.mT))
        stretches = np.array_split(design.candidates, min(N_STRETCHES, len(design.candidates)))
        top = np.sort(np.hstack(map_threads(best, stretches)), axis=1)[:, ::-1]
        counts = np.unique(np.minimum(TOP_COUNTS, top.shape[1]))
        statistics.append(len(rows) * top[:, : counts[-1]].cumsum(axis=1)[:, counts - 1] / counts)
    return np.concatenate(statistics)


def _best_shares(candidates: Candidates, given: Floats, bases: Floats, columns: Ints) -> Floats:
    """For each labelling's basis, the highest shares of a column's variance that it explains."""
    n_labellings, width, n_samples = bases.shape
    best = np.empty((n_labellings, 0))
    size = max(64, CELLS_PER_BLOCK // max(n_labellings * width, n_samples))
    for part in blocks(len(columns), size):
        terms = candidates.blended(columns[part]).values.astype(np.float64)
        left = (terms * terms).sum(axis=1) - ((terms @ given) ** 2).sum(axis=1)
        terms /= np.sqrt(np.where(left > 1e-4, left, np.inf))[:, None]
        products = (bases.reshape(-1, n_samples) @ terms.T).reshape(n_labellings, width, len(terms))
        best = np.hstack([best, np.einsum("ijk,ijk->ik", products, products)])
        if best.shape[1] > TOP_COUNTS[-1]:
            best = np.partition(best, -TOP_COUNTS[-1], axis=1)[:, -TOP_COUNTS[-1] :].copy()
    return best


def _nested_estimate(design: Design, stored: Folds, shuffler: Shuffler, number: int) -> float:
    """With covariates, it is the gain over them."""
    # The stored folds are stratified for the true labels, which would favour those.
    y = _labels(shuffler, stored.seed, number)
    folds = relabelled_folds(stored, y, design.problem.groups, design.settings.splitter)
    has_covariates = bool(design.covariates.names)
    nested = nested_predictions(design, folds, range(folds.n_repeats), has_covariates)
    units = design.units(np.arange(len(y)), y, folds.assignment)
    without = nested.baselines["covariates"][:, 0] if has_covariates else None
    value = design.outcome.estimate(nested.scores, units).value
    return value if without is None else value - design.outcome.estimate(without, units).value
