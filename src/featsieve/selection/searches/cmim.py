"""Conditional mutual information maximisation.

Fleuret (2004), "Fast binary feature selection with conditional mutual information".
"""

from functools import partial

import numpy as np

from featsieve.data.problem import Batch, Floats, Ints, TrainingSet
from featsieve.runtime.kernels import kernel
from featsieve.selection.measures.information import Information, pair_information, search_each
from featsieve.selection.measures.packing import Binning
from featsieve.selection.searches.greedy import select_forward


def select(batch: Batch, k: int, discretiser: Binning = "mdl", bins: int = 3) -> list[Ints]:
    """Add the feature X with the highest min(I(X; class), I(X; class | W) for each chosen W).

    The search ends early when that is 0 for all. `bins` is for `equal_width`.
    """

    def search(table: Information, training: TrainingSet) -> Ints:
        scores = table.relevance.astype(float)
        rescore = partial(_rescore, table, scores, np.zeros_like(table.relevance))
        return select_forward(batch.problem, training, table.columns, k, scores, rescore, floor=0)

    return search_each(batch, search, discretiser, bins)


@kernel
def _rescore(table: Information, scores: Floats, n_seen: Ints, chosen: Ints) -> None:
    """A score can only fall, so a feature waits for as long as it trails the best."""
    best = 1.0  # the least score above 0
    for feature in range(len(scores)):
        while scores[feature] >= best and n_seen[feature] < len(chosen):
            given = chosen[n_seen[feature]]
            added = pair_information(table, feature, given)[1] - table.relevance[given]
            scores[feature] = min(scores[feature], added)
            n_seen[feature] += 1
        best = max(best, scores[feature])
