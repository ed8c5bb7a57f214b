"""A Relief score: a feature's differences, summed over pairs of samples with given weights."""

from collections import defaultdict
from collections.abc import Callable

import numpy as np

from featsieve.data.problem import Batch, Floats, Ints
from featsieve.runtime.threads import blocks, map_threads
from featsieve.selection.measures.relief.differences import TILE
from featsieve.selection.measures.relief.pairs import list_pairs
from featsieve.selection.measures.relief.space import Distances, Space

Weigh = Callable[[Space, Distances, Ints], Floats]
"""From a strip's distances and all labels to its pairs' weights: hits below 0, misses above."""

_DISTANCES_AT_ONCE = 1 << 21
_DECIMALS = 12


def relief_scores(batch: Batch, weigh: Weigh) -> Floats:
    """Scores, rounded so that equal ones tie. Sets that differ only in labels share distances."""
    scores = np.zeros((len(batch), batch.problem.n_features))
    alike = defaultdict(list)
    for place, training in enumerate(batch):
        alike[training.rows.tobytes()].append(place)

    def score_alike(places: list[int]) -> None:
        space = Space(batch.problem, batch.sets[places[0]].rows)
        labellings = [batch.sets[place].y.astype(np.int64) for place in places]

        def score_strip(strip: slice) -> Floats:
            distances = space.distances(strip)

            def score_labels(y: Ints) -> Floats:
                lists = list_pairs(weigh(space, distances, y), strip)
                return sum(map(space.weighted_differences, lists), np.zeros(scores.shape[1]))

            return np.array(map_threads(score_labels, labellings))

        n_samples = len(space.rows)
        strips = blocks(n_samples, max(1, _DISTANCES_AT_ONCE // (n_samples * TILE)) * TILE)
        scores[places] = sum(map_threads(score_strip, strips)) / n_samples

    map_threads(score_alike, alike.values())
    scores.round(_DECIMALS, out=scores)
    return np.add(scores, 0.0, out=scores)  # turns -0.0 into 0.0
