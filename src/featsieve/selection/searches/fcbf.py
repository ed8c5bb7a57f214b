"""The fast correlation-based filter.

Yu and Liu (2003), "Feature selection for high-dimensional data: a fast correlation-based filter
solution".
"""

import numpy as np

from featsieve.data.problem import Batch, Floats, Ints
from featsieve.selection.measures.information import Information, pair_uncertainty
from featsieve.selection.searches.relevant import search_relevant


def select(batch: Batch, threshold: float = 0.0) -> list[Ints]:
    """Of the features with SU above `threshold`, those that no better one makes redundant."""
    return search_relevant(batch, _predominant, threshold)


def _predominant(table: Information, su: Floats) -> list[int]:
    """Keep the best, drop all that are at least as close to it as to the class, and go on."""
    kept, waiting = [], np.arange(len(su))
    while len(waiting):
        best, others = int(waiting[0]), waiting[1:]
        kept.append(best)
        waiting = others[pair_uncertainty(table, best, others) < su[others]]
    return kept
