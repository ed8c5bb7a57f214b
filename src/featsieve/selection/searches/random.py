"""Random panels: the floor that a selector must beat.

Where most features carry some signal, that floor is high: see Venet, Dumont and Detours (2011),
"Most random gene expression signatures are significantly associated with breast cancer outcome".
"""

import numpy as np

from featsieve.data.problem import Batch, Ints
from featsieve.runtime.seeds import derive_seed
from featsieve.selection.ties import second_statistic, tie_places


def select(batch: Batch, k: int) -> list[Ints]:
    """Draw `k` features for each training set, leaving out the constant ones."""
    name_order = batch.problem.name_order
    # Lots go to places in an order that is not the file's, so shuffled columns draw the same ones.
    places = batch.once(tie_places) if name_order is None else [name_order] * len(batch)
    panels = []
    for training, place, share in zip(batch, places, batch.once(second_statistic), strict=True):
        lots = np.random.default_rng(derive_seed(training.seed, "random")).random(len(place))
        drawn = np.argsort(lots[place])
        panels.append(drawn[share[drawn] > 0][:k])
    return panels
