"""Stage 1: drop the features that say nothing of the class."""

import numpy as np

from featsieve.data.problem import Batch, Ints
from featsieve.selection.rankers import symmetrical_uncertainty
from featsieve.selection.ties import tie_places


def filter_features(batch: Batch, threshold: float = 0.0) -> list[Ints]:
    """For each training set, the columns whose SU is above `threshold`, best first."""
    filtered: list[Ints] = []
    for relevance, places in zip(
        batch.once(symmetrical_uncertainty.score), batch.once(tie_places), strict=True
    ):
        passed = np.flatnonzero(relevance > threshold)
        filtered.append(passed[np.lexsort((places[passed], -relevance[passed]))])
    return filtered
