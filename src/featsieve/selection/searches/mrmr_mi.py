"""Minimum redundancy, maximum relevance, by mutual information.

Peng, Long and Ding (2005), "Feature selection based on mutual information: criteria of
max-dependency, max-relevance, and min-redundancy".
"""

from functools import partial

import numpy as np

from featsieve.data.problem import Batch, Floats, Ints, TrainingSet
from featsieve.runtime.kernels import kernel
from featsieve.selection.measures.information import Information, pair_information, search_each
from featsieve.selection.measures.packing import Binning
from featsieve.selection.searches.greedy import select_forward


def select(batch: Batch, k: int, discretiser: Binning = "mdl", bins: int = 3) -> list[Ints]:
    """Add the feature X with the highest I(X; class) less its mean I(X; W) over the chosen W.

    `bins` is for `equal_width`.
    """

    def search(table: Information, training: TrainingSet) -> Ints:
        scores = table.relevance.astype(float)
        redundancy, n_seen = np.zeros_like(scores), np.zeros_like(table.relevance)
        rescore = partial(_rescore, table, scores, redundancy, n_seen)
        return select_forward(batch.problem, training, table.columns, k, scores, rescore)

    return search_each(batch, search, discretiser, bins)


@kernel
def _rescore(
    table: Information, scores: Floats, redundancy: Floats, n_seen: Ints, chosen: Ints
) -> None:
    """Scores times len(chosen). Redundancy only grows, so a feature waits while it trails."""
    best = -np.inf
    for feature in range(len(scores)):
        if scores[feature] == -np.inf:
            continue
        reward = len(chosen) * float(table.relevance[feature])
        while reward - redundancy[feature] >= best and n_seen[feature] < len(chosen):
            redundancy[feature] += pair_information(table, feature, chosen[n_seen[feature]])[0]
            n_seen[feature] += 1
        scores[feature] = reward - redundancy[feature]
        best = max(best, scores[feature])
