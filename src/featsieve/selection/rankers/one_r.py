"""OneR: the cross-validated accuracy of a rule that looks at one feature.

Holte (1993), Very simple classification rules perform well on most commonly used datasets.
"""

import numpy as np

from featsieve.data.problem import Batch, Floats
from featsieve.data.resampling import weka_folds
from featsieve.errors import InputError
from featsieve.runtime.kernels import kernel
from featsieve.runtime.threads import map_threads
from featsieve.selection.sorting import ABSENT, column_blocks, pool_samples, sort_columns

_FOLDS = 10


def score(batch: Batch, min_bucket: int = 6) -> Floats:
    """Accuracy in percent, over ten folds inside each training set.

    A bucket of numeric values stays open until its largest class has `min_bucket` samples.

    Examples
    --------
    >>> from featsieve.data.arrays import as_batch
    >>> score(as_batch([[0, 7]] * 15 + [[1, 7]] * 10, [0] * 15 + [1] * 10))
    array([[100.,  60.]])
    """
    if not isinstance(min_bucket, int | np.integer) or min_bucket < 1:
        raise InputError(f"OneR's min_bucket is {min_bucket!r}. Give a whole number from 1.")
    problem, pool = batch.problem, batch.once(pool_samples)
    labels = pool.spread([training.y for training in batch])
    folds = pool.spread([weka_folds(training.y, _FOLDS) for training in batch])
    majorities = [int(np.bincount(training.y).max()) for training in batch]
    scores = np.empty((len(batch), problem.n_features))

    def score_block(columns: slice) -> None:
        block = sort_columns(problem, pool, columns)
        is_nominal = problem.n_levels[columns] > 0
        for place in range(len(batch)):
            given = labels[place], folds[place], problem.n_classes, min_bucket, majorities[place]
            _count_right(*block, is_nominal, *given, scores[place, columns])

    map_threads(score_block, column_blocks(problem, pool))
    scores *= 100
    scores /= [[len(training.y)] for training in batch]
    return scores


def floor(batch: Batch) -> Floats:
    """The majority rate in percent: a rule that does no better has found nothing."""
    return np.array([100 * np.bincount(training.y).max() / len(training.y) for training in batch])


@kernel
def _count_right(
    sorted_values: np.ndarray,
    samples: np.ndarray,
    n_known: np.ndarray,
    is_nominal: np.ndarray,
    label_of_sample: np.ndarray,
    fold_of_sample: np.ndarray,
    n_classes: int,
    min_bucket: int,
    majority: int,
    n_right: np.ndarray,
) -> None:
    room = len(label_of_sample) + 1
    values, labels, folds = np.empty(room), np.empty(room, np.uint32), np.empty(room, np.uint32)
    bucket, group, tested = (
        np.zeros(n_classes, np.int64),
        np.zeros(n_classes, np.int64),
        np.zeros(n_classes, np.int64),
    )
    for column in range(len(n_known)):
        n = known = 0
        for place in range(room - 1):
            sample = samples[column, place]
            values[n], labels[n], folds[n] = (
                sorted_values[column, place],
                label_of_sample[sample],
                fold_of_sample[sample],
            )
            n += label_of_sample[sample] != ABSENT
            if place < n_known[column]:
                known = n
        if known == 0 or values[0] == values[n - 1]:
            n_right[column] = majority
            continue
        right = 0
        for fold in range(_FOLDS):
            start = 0
            top = best = scored = 0
            last = 0.0
            bucket[:] = 0
            while start < n:
                stop = start + 1
                while stop < n and (start >= known or values[stop] == values[start]):
                    stop += 1
                group[:] = 0
                for place in range(start, stop):
                    group[labels[place]] += folds[place] != fold
                largest = group.argmax()
                if start >= known or is_nominal[column]:
                    for place in range(start, stop):
                        right += folds[place] == fold and labels[place] == largest
                elif group[largest]:
                    if top >= min_bucket and largest != best:
                        cut = (last + values[start]) / 2
                        while values[scored] < cut:
                            right += folds[scored] == fold and labels[scored] == best
                            scored += 1
                        bucket[:] = 0
                    bucket += group
                    best = bucket.argmax()
                    top, last = bucket[best], values[start]
                start = stop
            if not is_nominal[column]:
                for place in range(scored, known):
                    right += folds[place] == fold and labels[place] == best
        n_right[column] = right
