"""Joint mutual information.

Yang and Moody (1999), "Data visualization and feature selection: new algorithms for nongaussian
data".
"""

from functools import partial

import numpy as np

from featsieve.data.problem import Batch, Floats, Ints, TrainingSet
from featsieve.runtime.kernels import kernel
from featsieve.selection.measures.information import Information, pair_information, search_each
from featsieve.selection.measures.packing import Binning
from featsieve.selection.searches.greedy import select_forward


def select(batch: Batch, k: int, discretiser: Binning = "mdl", bins: int = 3) -> list[Ints]:
    """Start from the highest I(X; class), then add the X with the highest sum of I(X, W; class)
    over the chosen W.

    `bins` is for `equal_width`.
    """

    def search(table: Information, training: TrainingSet) -> Ints:
        scores = table.relevance.astype(float)
        rescore = partial(_rescore, table, scores)
        return select_forward(batch.problem, training, table.columns, k, scores, rescore)

    return search_each(batch, search, discretiser, bins)


@kernel
def _rescore(table: Information, scores: Floats, chosen: Ints) -> None:
    for feature in range(len(scores)):
        if scores[feature] != -np.inf:
            earlier = scores[feature] if len(chosen) > 1 else 0.0
            scores[feature] = earlier + pair_information(table, feature, chosen[-1])[1]
