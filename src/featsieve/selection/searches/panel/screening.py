"""The shortlists of several searches on the same samples, from one pass over the features."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from featsieve.data.problem import Floats, Ints
from featsieve.outcomes.manners import Manner
from featsieve.runtime.threads import blocks, map_threads
from featsieve.selection.measures.projection import added_basis, nuisance_basis
from featsieve.selection.searches.panel.blend import Blended, blend
from featsieve.selection.searches.panel.cohorts import Cohort, blend_within
from featsieve.selection.ties import significant

# With many samples a shortlist is cut to so many cells, but to no fewer terms than the least.
MOST_CELLS = 1 << 22
LEAST_TERMS = 200
CELLS_PER_BLOCK = 1 << 16
LEAST_COLUMNS_PER_BLOCK = 64  # memory is slow to hand over shorter stretches of a row
FEWEST_FEATURES_FOR_PRIORS = 100
PRIOR_LIMITS = (0.2, 3.0)


class Candidates(NamedTuple):
    """The features to choose from."""

    read: Callable[[Ints], Floats]
    """Samples by some ascending columns."""
    columns: Ints
    """Ascending."""
    n_levels: Ints
    """For each column of the whole matrix."""
    tie_keys: Ints | None = None
    """Likewise. Of two features that tie, the lower wins. With None, their values decide."""
    gaps_are_low: bool = False
    kept: tuple[int, ...] = ()
    """Columns that open every panel."""
    manner: Manner = Manner()
    cohorts: Sequence[Cohort] = ()

    def blended(self, columns: Ints) -> Blended:
        values, n_levels = self.read(columns), self.n_levels[columns]
        if self.cohorts:
            return blend_within(values, columns, n_levels, self.cohorts)
        return blend(values, columns, n_levels, self.gaps_are_low, self.manner.is_straight)

    def in_blocks(self, n_samples: int, columns: Ints) -> list[Ints]:
        size = max(LEAST_COLUMNS_PER_BLOCK, CELLS_PER_BLOCK // n_samples)
        return [columns[part] for part in blocks(len(columns), size)]


class Task(NamedTuple):
    """One search: some of the samples, with their labels."""

    rows: Ints
    memberships: Floats
    """Those rows by classes. A row sums to 1."""


class Shortlist(NamedTuple):
    columns: Ints
    """Those that are kept, then the best."""
    priors: Floats
    """For each, how promising features of its spread have proved; 1 on average."""


def screen(
    candidates: Candidates, tasks: Sequence[Task], nuisance: Floats
) -> tuple[list[Shortlist], Blended]:
    """Each task's shortlist, and the terms of all that are on one."""
    n_samples, columns = len(nuisance), candidates.columns
    shares_of = _share_function(tasks, nuisance)
    is_small = n_samples * len(columns) <= MOST_CELLS
    checksum = 1 + np.sin(np.arange(1, n_samples + 1)) ** 2

    def examine(block: Ints) -> tuple[Floats, Blended | None]:
        terms = candidates.blended(block)
        values = terms.values.astype(np.float64)
        facts = np.vstack([terms.spread, values @ checksum, shares_of(values)])
        if len(terms.column_of) > len(block):  # a feature counts by its best term
            facts = np.fmax.reduceat(facts, np.searchsorted(terms.column_of, block), axis=1)
        return facts, terms if is_small else None

    parts = map_threads(examine, candidates.in_blocks(n_samples, columns))
    spread, checksums, *shares = np.hstack([facts for facts, _ in parts])
    keys = checksums if candidates.tie_keys is None else candidates.tie_keys[columns]
    loudness = _loudness(spread)
    shortlists = [_shortlist(candidates, each, loudness, keys, n_samples) for each in shares]
    if is_small:
        return shortlists, Blended.joined([terms for _, terms in parts if terms])
    listed = np.unique(np.concatenate([columns[:1], *(each.columns for each in shortlists)]))
    parts_again = map_threads(candidates.blended, candidates.in_blocks(n_samples, listed))
    return shortlists, Blended.joined(parts_again)


def _share_function(tasks: Sequence[Task], nuisance: Floats) -> Callable[[Floats], Floats]:
    """From terms by samples to tasks by terms: the share of variance that the outcome explains."""
    n_samples, n_given = len(nuisance), 1 + nuisance.shape[1]
    width = n_given + max(task.memberships.shape[1] for task in tasks) - 1
    is_member, bases = np.zeros((len(tasks), n_samples)), np.zeros((len(tasks), width, n_samples))
    for place, (rows, memberships) in enumerate(tasks):
        given = nuisance_basis(nuisance[rows])
        basis = np.hstack([given, added_basis(memberships[:, 1:], given)])
        is_member[place, rows] = 1
        bases[place][: basis.shape[1], rows] = basis.T

    def shares_of(values: Floats) -> Floats:
        squares = (bases.reshape(-1, n_samples) @ values.T).reshape(len(tasks), width, -1) ** 2
        left = is_member @ (values * values).T - squares[:, :n_given].sum(axis=1)
        return squares[:, n_given:].sum(axis=1) / np.where(left > 1e-4, left, np.inf)

    return shares_of


def _loudness(spread: Floats) -> Floats:
    """Each feature's spread beside the usual one, from 0 to 1, less its mean. NaN is usual."""
    varies = spread > 0
    if np.count_nonzero(varies) < FEWEST_FEATURES_FOR_PRIORS:
        return np.zeros(len(spread))
    loudness = np.where(varies, spread / (spread + np.median(spread[varies])), np.nan)
    return np.nan_to_num(loudness - loudness[varies].mean())


def _priors(shares: Floats, loudness: Floats) -> Floats:
    """Features that hardly vary are mostly noise, on most platforms. The data say if it is so here.

    A line through all features' shares gives the share to expect at each spread. Where spread says
    nothing, as with mixed units or standardised data, the line is flat.
    """
    if (squares := loudness @ loudness) < 1e-6 * len(loudness) or not shares.any():
        return np.ones(len(shares))
    slope = shares @ loudness / squares / shares[shares > 0].mean()
    return np.clip(1 + slope * loudness, *PRIOR_LIMITS) ** 2


def _shortlist(
    candidates: Candidates, shares: Floats, loudness: Floats, keys: Floats | Ints, n_samples: int
) -> Shortlist:
    priors = _priors(shares, loudness)
    merits = np.where(shares > 1e-12, shares * priors, 0)
    kept = np.searchsorted(candidates.columns, np.array(candidates.kept, dtype=np.int64))
    merits[kept] = 0
    most = candidates.manner.shortlist
    least = np.partition(merits, -most)[-most] if len(merits) > most else 0
    places = np.flatnonzero(merits > least * (1 - 1e-9))
    places = places[np.lexsort((keys[places], -significant(merits[places])))][:most]
    n_terms = np.maximum(candidates.n_levels[candidates.columns[places]], 1).cumsum()
    n_fitting = np.count_nonzero(n_terms <= max(LEAST_TERMS, MOST_CELLS // n_samples))
    places = np.concatenate([kept, places[: max(n_fitting, 1)]])
    return Shortlist(candidates.columns[places], priors[places])
