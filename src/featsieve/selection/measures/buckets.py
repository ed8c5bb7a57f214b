"""Kernels that cross-validate OneR's rules for many sorted features at once.

Where a bucket ends is too erratic for a processor to foresee, so the features are walked in step,
without branches. Records of a fixed width let each step compile to a few vector instructions.
"""

from functools import cache
from typing import Any

import numpy as np

from featsieve.runtime.kernels import kernel
from featsieve.runtime.memory import aligned
from featsieve.selection.measures.sorting import ABSENT

FOLDS = 10
CONSTANT = -1
_NO_CLASS = -1

_PLACE = (
    "label",
    "fold",
    "is_branch",  # a nominal level, or missing: a bucket by itself
    "ends_value",  # the next place has another value
    "goes_up",  # when tested, it falls in the bucket of the training value above it
    "closes",  # the class of the bucket before, if this value opens a new one
)
_NUMBERS = ("value", "training_value_below")
_CLASS_COUNTS = ("in_value", "in_bucket")
_STATE = (
    *("trained_label", "value_class", "value_count", "bucket_class", "bucket_count"),
    *("last_fold", "varies"),
    *("class_here", "class_above", "n_right"),
)
_VALUES_PASSED = ("last", "last_of_another_fold")


def workspace(n_places: int, n_classes: int, whole: type, width: int) -> list[np.ndarray]:
    """The records that `count_right` works in, for `width` features and that type of number."""
    layout = [
        (n_places, _PLACE, whole),
        (n_places, _NUMBERS, np.float64),
        (n_classes, _CLASS_COUNTS, whole),
        (1, _STATE, whole),
        (1, _VALUES_PASSED, np.float64),
    ]
    return [aligned((length,), _record(fields, dtype, width)) for length, fields, dtype in layout]


@cache
def _record(fields: tuple[str, ...], dtype: type, width: int) -> np.dtype:
    return np.dtype([(field, dtype, width) for field in fields], align=True)


@kernel(_nrt=False)
def count_right(
    values: np.ndarray,
    samples: np.ndarray,
    is_nominal: np.ndarray,
    label_of: np.ndarray,
    fold_of: np.ndarray,
    min_bucket: Any,
    places: np.ndarray,
    numbers: np.ndarray,
    classes: np.ndarray,
    states: np.ndarray,
    passed: np.ndarray,
    n_right: np.ndarray,
) -> None:
    """For each training set and feature, how many samples the rules get right, or `CONSTANT`.

    `values` and `samples` are places by features; `label_of` and `fold_of` are sets by samples.
    """
    (n_places, width), state, whole = values.shape, states[0], type(min_bucket)
    for at in range(n_places):
        following, is_last = min(at + 1, n_places - 1), at == n_places - 1
        for column in range(width):
            value = numbers[at].value[column] = values[at, column]
            places[at].is_branch[column] = is_nominal[column] | np.isnan(value)
            changes = (value != values[following, column]) & (not np.isnan(value))
            places[at].ends_value[column] = changes | is_last
    for training in range(len(label_of)):
        for at in range(n_places):
            for column in range(width):
                sample = samples[at, column]
                places[at].label[column] = label_of[training, sample]
                places[at].fold[column] = fold_of[training, sample]
        _find_sides(places, numbers, state, passed[0])
        for column in range(len(state.n_right)):
            state.n_right[column] = 0
        for fold in range(FOLDS):
            _fill_buckets(places, classes, state, whole(fold), min_bucket)
            _test_buckets(places, state, whole(fold))
        for column in range(width):
            n_right[training, column] = state.n_right[column] if state.varies[column] else CONSTANT


@kernel(_nrt=False)
def _find_sides(places: np.ndarray, numbers: np.ndarray, state: Any, passed: Any) -> None:
    """Place each sample against the cut midway between its neighbours from other folds."""
    width = len(state.n_right)
    for column in range(width):
        passed.last[column] = passed.last_of_another_fold[column] = -np.inf
        state.varies[column] = False
    for at in range(len(places)):
        place, number = places[at], numbers[at]
        for column in range(width):
            fold, value, last = place.fold[column], number.value[column], passed.last[column]
            state.varies[column] |= (fold != ABSENT) & (last > -np.inf) & (last != value)
            number.training_value_below[column] = _pass(value, fold, state, passed, column)
    for column in range(width):
        passed.last[column] = passed.last_of_another_fold[column] = np.nan
    for back in range(len(places)):
        down = np.uint32(len(places) - 1 - back)
        place, number = places[down], numbers[down]
        for column in range(width):
            value, below = number.value[column], number.training_value_below[column]
            cut = below / 2 + _pass(value, place.fold[column], state, passed, column) / 2
            place.goes_up[column] = (value >= cut) & (place.is_branch[column] == 0)


@kernel(_nrt=False, forceinline=True)
def _pass(value: float, fold: int, state: Any, passed: Any, column: int) -> float:
    """Walk past a sample, and return the last value that came from another fold."""
    last, last_fold = passed.last[column], state.last_fold[column]
    other = passed.last_of_another_fold[column]
    nearest = _either(fold == last_fold, other, last)
    passed.last_of_another_fold[column] = _either(fold == ABSENT, other, nearest)
    passed.last[column] = _either(fold == ABSENT, last, value)
    state.last_fold[column] = last_fold if fold == ABSENT else fold
    return nearest


@kernel(_nrt=False)
def _fill_buckets(
    places: np.ndarray, classes: np.ndarray, state: Any, fold: Any, min_bucket: Any
) -> None:
    """Walk upward over the samples outside `fold`, and mark where buckets close."""
    width, whole = len(state.n_right), type(fold)
    zero, no_class = whole(0), whole(_NO_CLASS)
    for column in range(width):
        state.bucket_count[column] = state.bucket_class[column] = 0
    for counts in classes:
        for column in range(width):
            counts.in_value[column] = counts.in_bucket[column] = 0
    for place in places:
        for column in range(width):
            own = place.label[column]
            state.trained_label[column] = own if place.fold[column] != fold else no_class
            state.value_count[column] = state.value_class[column] = 0
        for label, counts in enumerate(classes):
            for column in range(width):
                is_one_more = state.trained_label[column] == whole(label)
                count = counts.in_value[column] = whole(counts.in_value[column] + is_one_more)
                _keep_largest(whole(label), count, state.value_class, state.value_count, column)
        for column in range(width):
            bucket_class = state.bucket_class[column]
            differs = (state.value_count[column] > 0) & (state.value_class[column] != bucket_class)
            is_full = state.bucket_count[column] >= min_bucket
            opens = (place.is_branch[column] != 0) | (is_full & differs)
            opens &= place.ends_value[column] != 0
            place.closes[column] = bucket_class if opens else no_class
            state.bucket_count[column] = state.bucket_class[column] = 0
        for label, counts in enumerate(classes):
            for column in range(width):
                waiting, held = counts.in_value[column], counts.in_bucket[column]
                joining = waiting if place.ends_value[column] else zero
                count = whole(joining + (held if place.closes[column] == no_class else zero))
                counts.in_value[column], counts.in_bucket[column] = waiting - joining, count
                _keep_largest(whole(label), count, state.bucket_class, state.bucket_count, column)


@kernel(_nrt=False)
def _test_buckets(places: np.ndarray, state: Any, fold: int) -> None:
    """Walk back down, when each bucket's class is known, and test the samples of `fold`."""
    width = len(state.n_right)
    for back in range(len(places)):
        place = places[np.uint32(len(places) - 1 - back)]
        for column in range(width):
            coming, above = state.bucket_class[column], state.class_above[column]
            closed, own_fold = place.closes[column], place.fold[column]
            here = _either(place.ends_value[column] != 0, coming, state.class_here[column])
            state.bucket_class[column] = coming if closed == _NO_CLASS else closed
            state.class_here[column] = here
            state.class_above[column] = here if (own_fold != fold) & (own_fold != ABSENT) else above
            predicted = above if place.goes_up[column] else here
            state.n_right[column] += (own_fold == fold) & (place.label[column] == predicted)


@kernel(_nrt=False, forceinline=True)
def _keep_largest(label: int, count: int, largest: Any, most: Any, column: int) -> None:
    largest[column] = _either(count > most[column], label, largest[column])
    most[column] = max(count, most[column])


@kernel
def _either(condition: bool, if_true: Any, if_false: Any) -> Any:
    """As a call, both values are loaded before the choice, which lets the loop be vectorised."""
    return if_true if condition else if_false
