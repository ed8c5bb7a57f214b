"""Harrell's C: of the pairs in which one is known to fail first, the share with the higher risk.

References
----------
Harrell, Califf, Pryor, Lee and Rosati (1982). Evaluating the yield of medical tests. JAMA.
"""

import numpy as np

from featsieve.data.labels import Labels
from featsieve.data.problem import Floats, Ints
from featsieve.outcomes.intervals import DECIMALS, by_patient, nested_share, share_interval
from featsieve.outcomes.outcome import Estimate, Units
from featsieve.outcomes.survival.likelihood import RiskSets, risk_sets
from featsieve.runtime.kernels import kernel

# Without signal an event is worth about 3 trials. A perfect order of few must not look like more.
MOST_TRIALS_PER_EVENT = 4


def pair_counts(risks: Floats, y: Labels, strata: Ints | None = None) -> tuple[Floats, Floats]:
    """For each sample: its pairs that are in the right order, ties counting half; and all of them.

    Two events at one time are no pair. One censored at the time of an event has outlived it.
    """
    sets = risk_sets(y, strata)
    ranks = np.unique(risks.round(DECIMALS), return_inverse=True)[1][sets.order]
    counts = np.empty((2, len(y)))
    counts[:, sets.order] = _count(ranks, sets)
    return counts[0], counts[1]


def concordance(risks: Floats, y: Labels, strata: Ints | None = None) -> float:
    """A half if there is no pair.

    Examples
    --------
    >>> from featsieve.data.labels import survival_labels
    >>> concordance(np.array([3.0, 1, 2, 0]), survival_labels([1, 1, 0, 1], [1, 2, 3, 4]))
    0.8
    """
    right, pairs = pair_counts(risks, y, strata)
    return float(right.sum() / pairs.sum()) if pairs.any() else 0.5


def variance(risks: Floats, y: Labels, strata: Ints | None, groups: Ints | None) -> float:
    """Of C, by the infinitesimal jackknife over patients. Infinite if there is no pair."""
    right, pairs = pair_counts(risks, y, strata)
    if not pairs.any():
        return np.inf
    influence = 2 * (right - right.sum() / pairs.sum() * pairs) / pairs.sum()
    return float((by_patient(influence, groups) ** 2).sum())


def needs_pooling(units: Units) -> bool:
    """Whether samples that share a fold and a batch make too few pairs to be judged by."""
    no_risks, n_events = np.zeros(len(units.y)), units.y["event"].sum()
    n_pairs = (pair_counts(no_risks, units.y, cells_of(f, units))[1].sum() / 2 for f in units.folds)
    return any(count < max(2 * n_events, 1) for count in n_pairs)


def by_repeat(risks: Floats, units: Units) -> list[Floats]:
    """For each repeat, along a new last axis: the C of each fold that has one, or the pooled C.

    `risks` has the shape (..., repeats, samples). A fold counts by its pairs: its distance from the
    repeat's C is stretched by their number, so that the plain mean is the C of all the pairs.
    """
    y, is_pooled, found = units.y, needs_pooling(units), []

    def of_model(own: Floats, folds: Ints) -> Floats:
        if is_pooled:
            rows = folds != units.left_out
            batches = None if units.batches is None else units.batches[rows]
            return np.array([concordance(own[rows], y[rows], batches)])
        right, pairs = (np.bincount(folds, x) for x in pair_counts(own, y, cells_of(folds, units)))
        right, pairs, overall = right[pairs > 0], pairs[pairs > 0], right.sum() / pairs.sum()
        return overall + (right - overall * pairs) / pairs.mean()

    for own, folds in zip(np.moveaxis(risks, -2, 0), units.folds, strict=True):
        values = np.array([of_model(each, folds) for each in own.reshape(-1, len(y))])
        found.append(values.reshape(*own.shape[:-1], -1))
    return found


def nested_estimate(risks: Floats, units: Units) -> Estimate:
    """The C that the model from all samples will have. `risks` has a row for each repeat."""
    sizes = [_size(own, units.y, units.batches, units.groups) for own in risks]
    return nested_share(by_repeat(risks, units), float(np.mean(sizes)), units.folds)


def cohort_estimate(risks: Floats, y: Labels, groups: Ints | None) -> Estimate:
    """The C of a fixed model on samples that it never saw. NaN if they make no pair."""
    if not pair_counts(risks, y)[1].any():
        return Estimate(np.nan, np.nan, np.nan)
    size = _size(risks, y, None, groups)
    return share_interval(concordance(risks, y), size, size)


def n_failed(y: Labels, groups: Ints | None) -> int:
    """The patients who had the event."""
    return int(np.count_nonzero(by_patient(1.0 * y["event"], groups)))


def _size(risks: Floats, y: Labels, strata: Ints | None, groups: Ints | None) -> float:
    """The n for which C has the variance C * (1 - C) / n."""
    c, most = concordance(risks, y, strata), MOST_TRIALS_PER_EVENT * n_failed(y, groups)
    spread = variance(risks, y, strata, groups)
    return min(c * (1 - c) / spread, most) if spread > 1e-12 else most


def cells_of(folds: Ints, units: Units) -> Ints:
    """A number for each pair of fold and batch."""
    return folds if units.batches is None else folds * (units.batches.max() + 1) + units.batches


@kernel
def _count(ranks: Ints, sets: RiskSets) -> Floats:
    """Each sample as the one that fails first, and then as the one that outlives."""
    counts, tree = np.zeros((2, len(ranks))), np.zeros(len(ranks) + 2, dtype=np.int64)
    bounds, events = sets.bounds, sets.events
    firsts = np.append(np.flatnonzero(sets.opens), len(sets.opens))
    for stratum in range(len(firsts) - 1):
        first, end, n_held = firsts[stratum], firsts[stratum + 1], 0
        for block in range(first, end):
            rows = range(bounds[block], bounds[block + 1])
            n_held += _add(tree, ranks, events, rows, 0, 1)
            for row in rows:
                if events[row]:
                    counts[0, row] += _below(tree, ranks[row])
                    counts[1, row] += n_held
            n_held += _add(tree, ranks, events, rows, 1, 1)
        everyone = range(bounds[first], bounds[end])
        n_held += _add(tree, ranks, events, everyone, 0, -1)
        for block in range(first, end):  # now the tree holds the events up to each block's time
            rows = range(bounds[block], bounds[block + 1])
            for is_event in range(2):
                for row in rows:
                    if events[row] == is_event:
                        counts[0, row] += n_held - _below(tree, ranks[row])
                        counts[1, row] += n_held
                if not is_event:
                    n_held += _add(tree, ranks, events, rows, 1, -1)
    return counts


@kernel
def _add(tree: Ints, ranks: Ints, events: Floats, rows: range, event: int, amount: int) -> int:
    """Add to a Fenwick tree at the ranks of the rows with that `event`. Returns the total added."""
    total = 0
    for row in rows:
        if events[row] == event:
            total += amount
            place = ranks[row] + 1
            while place < len(tree):
                tree[place] += amount
                place += place & -place
    return total


@kernel
def _below(tree: Ints, rank: int) -> float:
    """How many in the tree are below `rank`. Those at it count half."""
    total = 0
    for place in (rank, rank + 1):
        while place > 0:
            total += tree[place]
            place -= place & -place
    return total / 2
