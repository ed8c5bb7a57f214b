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
_NUMBER_LINES = 4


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
    """Fill in how many samples of one training set each feature's rules get right."""
    room = len(label_of_sample) + 1
    values, labels, folds = np.empty(room), np.empty(room, np.uint32), np.empty(room, np.uint32)
    value_room, number_room = np.empty(room), np.empty((_NUMBER_LINES, room), np.uint32)
    counts = np.empty((_FOLDS + 1, n_classes), np.uint32)
    for column in range(len(n_known)):
        n = known = 0
        for place in range(len(label_of_sample)):
            sample = samples[column, place]
            values[n] = sorted_values[column, place]
            labels[n], folds[n] = label_of_sample[sample], fold_of_sample[sample]
            n += label_of_sample[sample] != ABSENT
            if place < n_known[column]:
                known = n
        if known == 0 or values[0] == values[n - 1]:
            n_right[column] = majority
            continue
        right = _right_in_branch(labels[known:n], folds[known:n], counts)
        if is_nominal[column]:
            start = 0
            while start < known:
                stop = _end_of_value(values, start, known)
                right += _right_in_branch(labels[start:stop], folds[start:stop], counts)
                start = stop
        else:
            for fold in range(_FOLDS):
                right += _right_in_fold(
                    values[:known], labels, folds, fold, min_bucket, value_room, number_room, counts[0]
                )
        n_right[column] = right


@kernel(_nrt=False)
def _right_in_branch(labels: np.ndarray, folds: np.ndarray, counts: np.ndarray) -> int:
    """How many samples of one level, or of the missing ones, have the other folds' class."""
    if len(labels) == 0:
        return 0
    for fold in range(_FOLDS + 1):
        for label in range(counts.shape[1]):
            counts[fold, label] = 0
    for place in range(len(labels)):
        counts[folds[place], labels[place]] += 1
        counts[_FOLDS, labels[place]] += 1
    right = 0
    for fold in range(_FOLDS):
        most, right_if_chosen = -1, 0
        for label in range(counts.shape[1]):
            in_training = np.int64(counts[_FOLDS, label] - counts[fold, label])
            if in_training > most:
                most, right_if_chosen = in_training, counts[fold, label]
        right += right_if_chosen
    return right


@kernel(_nrt=False)
def _right_in_fold(
    values, labels, folds, fold, min_bucket, training_values, room, counts
) -> int:
    training_labels, tested, bucket_of, class_of_bucket = room[0], room[1], room[2], room[3]
    n = n_tested = np.uint32(0)
    for place in range(len(values)):
        training_values[n], training_labels[n], tested[n_tested] = values[place], labels[place], place
        n = np.uint32(n + (folds[place] != fold))
        n_tested = np.uint32(place + 1 - n)
    training_values[n] = np.inf
    bucket_of[0] = class_of_bucket[0] = 0
    _fill_buckets(training_values, training_labels, n, min_bucket, counts, bucket_of, class_of_bucket)
    right = 0
    for earlier in range(n_tested):
        place = tested[earlier]
        nearest = below = max(place - earlier - 1, 0)
        cut = training_values[below] / 2 + training_values[below + 1] / 2
        nearest += values[place] >= cut
        right += labels[place] == class_of_bucket[bucket_of[nearest if n else 0]]
    return right


@kernel(_nrt=False)
def _fill_buckets(values, labels, n, min_bucket, counts, bucket_of, class_of_bucket):
    place = bucket = 0
    while place < n:
        for label in range(len(counts)):
            counts[label] = 0
        is_full = False
        while place < n and not is_full:
            largest = labels[np.uint32(place)]
            counts[largest] += 1
            is_full = counts[largest] == min_bucket
            bucket_of[np.uint32(place)] = bucket
            place += 1
        if not is_full or values[place] == values[place - 1]:
            while values[place] == values[place - 1]:
                counts[labels[place]] += 1
                bucket_of[place] = bucket
                place += 1
            largest = _largest(counts)
        while place < n:
            if values[place] < values[place + 1]:
                if labels[place] != largest:
                    break
                bucket_of[place] = bucket
                place += 1
                continue
            stop = _end_of_value(values, place, n)
            for label in range(len(counts)):
                counts[label] = 0
            for tied in range(place, stop):
                counts[labels[tied]] += 1
                bucket_of[tied] = bucket
            if _largest(counts) != largest:
                break
            place = stop
        class_of_bucket[bucket] = largest
        bucket += 1


@kernel(_nrt=False)
def _largest(counts: np.ndarray) -> int:
    largest = 0
    for label in range(1, len(counts)):
        if counts[label] > counts[largest]:
            largest = label
    return np.uint32(largest)


@kernel(_nrt=False)
def _end_of_value(values: np.ndarray, start: int, n: int) -> int:
    stop = start + 1
    while stop < n and values[stop] == values[start]:
        stop += 1
    return stop
