"""Forward selection: the loop that mRMR, JMI and CMIM share."""

from collections.abc import Callable

import numpy as np

from featsieve.data.problem import Floats, Ints, Problem, TrainingSet
from featsieve.selection.ties import break_tie


def select_forward(
    problem: Problem,
    training: TrainingSet,
    columns: Ints,
    k: int,
    scores: Floats,
    rescore: Callable[[Ints], None],
    floor: float = -np.inf,
) -> Ints:
    """Take the best of the ascending `columns` k times, or until none scores above `floor`.

    `rescore(chosen)` updates `scores` after each choice; `chosen` holds places in `columns`. Only
    the highest scores must be exact: any other may be an upper bound that lies below them. A
    chosen feature's score is minus infinity, and must stay so.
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
        chosen[step], scores[best] = best, -np.inf
    return columns[chosen]
