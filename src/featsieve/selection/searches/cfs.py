"""Correlation-based feature selection, with a forward best-first search.

Hall (1999), "Correlation-based feature selection for machine learning".
"""

from itertools import islice
from typing import NamedTuple

import numpy as np

from featsieve.data.problem import Batch, Floats, Ints
from featsieve.runtime.parameters import check_count
from featsieve.selection.measures.information import Information, pair_uncertainty
from featsieve.selection.searches.relevant import search_relevant

_OPEN_SUBSETS = 64  # each holds on to a number for every feature, so only the best are kept
_DECIMALS = 12  # a copy of a lone feature leaves the merit as it is, but for rounding


class _Subset(NamedTuple):
    merit: float
    members: tuple[int, ...]
    class_su: float
    """Summed over the members."""
    pair_su: float
    """Summed over the pairs of members."""
    su_with_earlier: Floats
    """Each feature's SU, summed over all members but the last."""


def select(batch: Batch, patience: int = 5) -> list[Ints]:
    """The subset of highest merit, once `patience` expansions in a row have found no better.

    The merit of k features is their summed SU with the class, over the square root of k plus twice
    their summed SU with each other.
    """
    check_count("patience", patience)
    return search_relevant(batch, lambda table, su: _best_first(table, su, patience), 0.0)


def _best_first(table: Information, su: Floats, patience: int) -> list[int]:
    best = _Subset(0.0, (), 0.0, 0.0, np.zeros(len(su)))
    waiting, seen, n_failures = [best], set[frozenset[int]](), 0
    while waiting and n_failures < patience:
        children = _best_children(table, su, waiting.pop(0), seen)
        seen.update(frozenset(child.members) for child in children)
        if children and children[0].merit > best.merit:
            best, n_failures = children[0], 0
        else:
            n_failures += 1
        waiting = sorted(waiting + children, key=lambda subset: -subset.merit)[:_OPEN_SUBSETS]
    return list(best.members)


def _best_children(
    table: Information, su: Floats, parent: _Subset, seen: set[frozenset[int]]
) -> list[_Subset]:
    """The best new subsets that one more feature makes of `parent`, best first."""
    su_with_members = parent.su_with_earlier
    if parent.members:
        with_last = pair_uncertainty(table, parent.members[-1], np.arange(len(su)))
        su_with_members = su_with_members + with_last
    class_su, pair_su = parent.class_su + su, parent.pair_su + su_with_members
    merit = (class_su / np.sqrt(len(parent.members) + 1 + 2 * pair_su)).round(_DECIMALS)
    members = frozenset(parent.members)
    children = (
        _Subset(merit[new], (*parent.members, new), class_su[new], pair_su[new], su_with_members)
        for new in map(int, np.argsort(-merit, kind="stable"))
        if new not in members and members | {new} not in seen
    )
    return list(islice(children, _OPEN_SUBSETS))
