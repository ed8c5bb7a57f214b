"""Columns that number the records or name the subjects, known by what their values do."""

import re

import numpy as np

from featsieve.data.conventions import CLINICAL_NAMES
from featsieve.data.layout.roles import Layout
from featsieve.data.problem import Ints

_FEWEST_RECORDS = 10
_RECORDS_FOR_EACH_STEP_BACK = 16  # by chance, fewer than one column in 10**8 rises so steadily
_FEWEST_SUBJECTS, _FEWEST_CODED_SUBJECTS, _MOST_ROWS_OF_SUBJECT = 10, 6, 12
_NEAR_AN_END = 30
_MOST_NUMBERINGS = 10


def numbering_columns(layout: Layout) -> tuple[list[int], list[int]]:
    """The record numbers, and the subjects' numbers."""
    table, rows, columns = layout.table, layout.rows.kept, layout.columns.kept
    if len(rows) < _FEWEST_RECORDS or not layout.may_mix_columns:
        return [], []
    suspects = {*columns[:_NEAR_AN_END].tolist(), *columns[-_NEAR_AN_END:].tolist()}
    suspects.update(x for side in layout.beside_target(_NEAR_AN_END) for x in side)
    if len(rows) >= _RECORDS_FOR_EACH_STEP_BACK:
        first = table.values[rows[:_RECORDS_FOR_EACH_STEP_BACK]]
        n_rises = np.count_nonzero(first[1:] > first[:-1], axis=0)
        suspects.update(
            np.flatnonzero(layout.columns.is_kept & (n_rises >= len(first) - 2)).tolist()
        )
    records, subjects = [], []
    for column in sorted(suspects - table.levels.keys()):
        values = table.values[rows, column]
        values = values[np.isfinite(values)]
        if len(values) < max(_FEWEST_RECORDS, 0.8 * len(rows)) or (values > np.floor(values)).any():
            continue
        if _are_record_numbers(values):
            records.append(column)
        elif table.keys[column] not in CLINICAL_NAMES and _are_subject_numbers(values):
            subjects.append(column)
    # Ranks, or counts along a time course, all behave so.
    is_the_rule = len(records) + len(subjects) > min(_MOST_NUMBERINGS, max(2, len(columns) // 2))
    return ([], []) if is_the_rule or len(records) == len(columns) else (records, subjects)


def _are_record_numbers(values: np.ndarray) -> bool:
    """They rise or fall down the file, perhaps anew in each class; or they are 1 to n shuffled."""
    steps = np.diff(values)
    n_back = min(np.count_nonzero(steps <= 0), np.count_nonzero(steps >= 0))
    is_shuffled_count = np.ptp(values) + 1 == len(values) == len(np.unique(values))
    return bool(n_back <= len(values) // _RECORDS_FOR_EACH_STEP_BACK or is_shuffled_count)


def _are_subject_numbers(values: np.ndarray) -> bool:
    """Each is on a few rows: as many for all, or rows in a run with the subjects counted up."""
    if (np.ptp(values) + 1) * _MOST_ROWS_OF_SUBJECT < len(values):
        return False
    numbers, sizes = np.unique(values, return_counts=True)
    if len(numbers) < _FEWEST_SUBJECTS or sizes.max() > _MOST_ROWS_OF_SUBJECT or sizes.mean() < 1.5:
        return False
    is_in_runs = np.count_nonzero(np.diff(values)) + 1 == len(numbers)
    is_counted = np.ptp(numbers) + 1 == len(numbers)
    is_unsorted = (np.diff(values) < 0).any() and (np.diff(values) > 0).any()
    evenness = np.bincount(sizes)[2:].max() / len(numbers)
    return bool(evenness >= 0.9 or (is_in_runs and (is_counted or is_unsorted or evenness >= 0.7)))


def are_subject_names(codes: Ints, texts: list[str]) -> bool:
    """Many levels, each on a few rows. Fewer will do if they are alike, as m1, m2, m3 are."""
    sizes = np.bincount(codes)[[bool(text) for text in texts]]
    if len(sizes) < _FEWEST_CODED_SUBJECTS or np.median(sizes) > _MOST_ROWS_OF_SUBJECT:
        return False
    are_coded = len({re.sub(r"\d+", "", text) for text in texts if text}) == 1
    if len(sizes) < _FEWEST_SUBJECTS:
        return bool(are_coded and sizes.max() <= 1.5 * sizes.min())
    return bool(are_coded or sizes.max() <= max(4, 3 * np.median(sizes)))
