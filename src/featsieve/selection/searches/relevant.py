"""The start that FCBF, CFS and FAST share: the features that bear on the class, best first."""

from collections.abc import Callable

import numpy as np

from featsieve.data.problem import Batch, Floats, Ints, TrainingSet
from featsieve.selection.measures.information import Information, class_uncertainty, search_each
from featsieve.selection.ties import tie_places


def search_relevant(
    batch: Batch, search: Callable[[Information, Floats], list[int]], threshold: float
) -> list[Ints]:
    """Run `search(table, su)` on the features whose SU with the class is above `threshold`.

    They are MDL-discretised and come best first. `search` returns places among them.
    """
    places_of = dict(zip(batch, batch.once(tie_places), strict=True))

    def narrow(table: Information, training: TrainingSet) -> Ints:
        su = class_uncertainty(table)
        order = np.lexsort((places_of[training][table.columns], -su))
        order = order[su[order] > threshold]
        ranked = table._replace(
            columns=table.columns[order],
            spans=table.spans[order],
            entropy=table.entropy[order],
            relevance=table.relevance[order],
        )
        return ranked.columns[search(ranked, su[order])]

    return search_each(batch, narrow)
