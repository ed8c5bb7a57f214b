"""Forward selection: the loop that mRMR, JMI and CMIM share."""

from collections.abc import Callable

import numpy as np

from featsieve.data.problem import Ints, Problem, TrainingSet
from featsieve.selection.ties import break_tie

TAKEN = -(2**62)
"""The score of a feature that is already chosen."""


def select_forward(
    problem: Problem,
    training: TrainingSet,
    columns: Ints,
    k: int,
    scores: np.ndarray,
    rescore: Callable[[Ints], None],
    floor: int = TAKEN,
) -> Ints:
    """Take the best of the ascending `columns` k times, or until none scores above `floor`.

    `rescore(chosen)` updates `scores` after each choice; `chosen` holds places in `columns`. Only
    the highest scores must be exact: any other may be an upper bound that lies below them.
    """
    chosen = np.empty(min(k, len(columns)), dtype=np.int64)
    for step in range(len(chosen)):
        if step:
            rescore(chosen[:step])
        best = scores.argmax()
        if scores[best] <= floor:
            return columns[chosen[:step]]
        [tied] = (scores == scores[best]).nonzero()
        if len(tied) > 1:
            best = columns.searchsorted(break_tie(problem, training, columns[tied]))
        chosen[step], scores[best] = best, TAKEN
    return columns[chosen]
