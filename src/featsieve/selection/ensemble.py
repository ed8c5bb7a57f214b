"""An ensemble: several selectors, or one on bootstrap samples, vote on the features (Vege 2012)."""

from collections.abc import Sequence

import numpy as np

from featsieve.data.problem import Batch, Ints, TrainingSet
from featsieve.data.resampling import bootstrap
from featsieve.runtime.methods import Method
from featsieve.runtime.parameters import check_choice, check_count
from featsieve.runtime.seeds import derive_seed
from featsieve.selection.engine import Ties, fallback_order, fill_up, run_selector
from featsieve.selection.merging import SORT_KEYS, Ballot, Merge, merged_order
from featsieve.selection.results import Selection, Size, SubsetsBySize, pad

Voter = tuple[Selection, int]
"""A selection, and which of its training sets speaks."""


def select(
    batch: Batch,
    members: list[Method],
    ks: Sequence[int],
    ties: Ties,
    *,
    merge: Merge = "frequency",
    bootstraps: int = 0,
) -> SubsetsBySize:
    """Run the members, on `bootstraps` resamples of each training set if above 0, and merge."""
    check_choice("merge", merge, SORT_KEYS)
    check_count("bootstraps", bootstraps, least=0)
    if bootstraps == 0:
        selections = [run_selector(member, batch, ks, ties) for member in members]
        return merge_selections(batch, selections, ks, ties, merge)
    elected = []
    for training, fallback in zip(batch, fallback_order(batch, ties), strict=True):
        resamples = _resamples(batch, training, bootstraps)
        selections = [run_selector(member, resamples, ks, ties) for member in members]
        voters = [(selection, place) for selection in selections for place in range(bootstraps)]
        elected.append(_elect(voters, ks, merge, fallback))
    return _by_size(elected)


def merge_selections(
    batch: Batch,
    selections: list[Selection],
    ks: Sequence[int],
    ties: Ties,
    merge: Merge = "frequency",
) -> SubsetsBySize:
    """Merge what the members have already selected on this batch."""
    elected = [
        _elect([(selection, place) for selection in selections], ks, merge, fallback)
        for place, fallback in enumerate(fallback_order(batch, ties))
    ]
    return _by_size(elected)


def tally(voters: list[Voter], k: int, merge: Merge, fallback: Ints) -> Ballot:
    """Every feature that got a vote, best first. Only the frequency count stops at each top k."""
    lists = [selection.found(place, k) for selection, place in voters]
    ballot = Ballot.of(
        [each[:k] for each in lists] if merge == "frequency" else lists, len(fallback)
    )
    tie_places = np.empty_like(fallback)
    tie_places[fallback] = np.arange(len(fallback))
    order = merged_order(ballot, merge, tie_places)
    return Ballot(ballot.columns[order], ballot.ranks[:, order], ballot.n_features)


def _elect(
    voters: list[Voter], ks: Sequence[int], merge: Merge, fallback: Ints
) -> dict[Size, Ints]:
    return {k: fill_up(tally(voters, k, merge, fallback).columns, fallback, k) for k in ks}


def _resamples(batch: Batch, training: TrainingSet, count: int) -> Batch:
    seeds = [derive_seed(training.seed, "bootstrap", draw) for draw in range(count)]
    return Batch(batch.problem, [bootstrap(training, seed, batch.problem.groups) for seed in seeds])


def _by_size(elected: list[dict[Size, Ints]]) -> SubsetsBySize:
    return SubsetsBySize({k: pad([each[k] for each in elected]) for k in elected[0]})
