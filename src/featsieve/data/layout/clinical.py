"""Among many like measurements, the few unlike columns that describe the samples.

A column gets points for each way in which its name or its values differ from the bulk's. Two
points set it aside. One does only if the column lies between two that are set aside, since
some real gene is always the highest or has the oddest name.
"""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from featsieve.data.conventions import CLINICAL_NAMES
from featsieve.data.layout.roles import Layout
from featsieve.data.problem import Bools, Floats, Ints

_MANY, _ENOUGH_IF_ALIKE, _ENOUGH_FOR_TEXT = 200, 50, 20
_MOST_ODD_SHARE = 0.2
_FARTHEST, _LONGEST_BREAK = 60, 5
_BULK_JUDGED, _ROWS_JUDGED, _FEWEST_ROWS = 500, 200, 8
_STEP = 0.2  # in decades
_WORD = re.compile(r"(?<![A-Za-z\d])[A-Za-z][a-z]{2,}(?![A-Za-z\d])")
_TAG = re.compile(r"_|[A-Za-z]+[_.:]")


@dataclass(frozen=True)
class _Looks:
    """Each field has a value for each column."""

    varies: Bools
    is_whole: Bools
    is_rounded: Bools
    """To one decimal at most."""
    has_few_values: Bools
    magnitude: Floats
    """The base-10 logarithm of its largest value."""

    @classmethod
    def of(cls, layout: Layout, columns: Ints) -> "_Looks":
        rows = layout.rows.kept
        block = layout.table.values[np.ix_(rows[:: len(rows) // _ROWS_JUDGED + 1], columns)]
        block = np.sort(np.where(np.isfinite(block), block, np.nan).astype(float), axis=0)
        n_values = 1 + (np.diff(block, axis=0) > 0).sum(axis=0)
        is_whole = (block > np.floor(block)).sum(axis=0) == 0
        is_rounded = (np.abs(block - block.round(1)) > 1e-5).sum(axis=0) == 0
        largest = np.fmax.reduce(np.abs(block))
        magnitude = np.log10(np.where(largest > 0, largest, np.nan))
        # A taxon that was seen in one sample has no precision or scale to speak of.
        varies = (n_values > 1) & ((np.abs(block) > 0).sum(axis=0) > 1)
        return cls(varies, is_whole, is_rounded, is_whole & (n_values <= 5), magnitude)


def clinical_columns(layout: Layout, texts: list[int]) -> list[int]:
    """`texts` are the columns of text among those that are still features."""
    columns = layout.columns.kept
    if len(columns) - len(texts) < _ENOUGH_FOR_TEXT or len(texts) > _MOST_ODD_SHARE * len(columns):
        return []
    plain = [x for x in layout.table.columns_keyed(CLINICAL_NAMES) if layout.columns.is_kept[x]]
    if not (texts or plain or layout.may_mix_columns):
        return []
    reach = min(_FARTHEST, len(columns) // 5)
    runs = [columns[:reach].tolist(), columns[: -reach - 1 : -1].tolist()]
    runs += layout.beside_target(reach)
    near = sorted({column for run in runs for column in run})
    bulk = columns[~np.isin(columns, near + texts)]
    bulk = bulk[:: len(bulk) // _BULK_JUDGED + 1]
    usual = _Looks.of(layout, bulk)
    if not usual.varies.any():
        return []
    if len(columns) < _MANY and usual.has_few_values[usual.varies].mean() > _MOST_ODD_SHARE:
        return []  # a table of mixed features
    if len(columns) < _ENOUGH_IF_ALIKE:
        low, high = np.quantile(usual.magnitude[usual.varies], [0.1, 0.9])
        return texts if high - low < 1 else []

    names = layout.columns.names
    bulk_names = [names[column] for column in bulk.tolist()]
    scores = _name_points([names[column] for column in near], bulk_names)
    if layout.may_mix_columns and len(layout.rows.kept) >= _FEWEST_ROWS:
        scores += _value_points(_Looks.of(layout, np.array(near)), usual)
    points = dict(zip(near, scores.tolist(), strict=True)) | dict.fromkeys(texts + plain, 2)
    found = {*texts, *plain, *(column for run in runs for column in _odd_start(run, points))}
    # What is tagged like them, as clin_size is like clin_age, belongs with them.
    tags = Counter(_tag(names[column]) for column in found)
    tags -= Counter(dict.fromkeys([*map(_tag, bulk_names), ""], len(found)))
    return sorted(found.union(x for x in near if tags[_tag(names[x])] > 1))


def _odd_start(run: list[int], points: dict[int, int]) -> list[int]:
    end = 0
    for place, column in enumerate(run):
        if place - end < _LONGEST_BREAK and points[column] > 1:
            end = place + 1
    return [column for column in run[:end] if points[column]]


def _value_points(own: _Looks, usual: _Looks) -> Ints:
    def share(is_so: Bools) -> float:
        return float(is_so[usual.varies].mean())

    is_unlike = np.where(own.is_whole, share(usual.is_whole), share(~usual.is_whole)) == 0
    is_rare = own.is_whole & (share(usual.is_whole) < 0.1)
    is_rare |= own.is_rounded & (share(usual.is_rounded) < 0.02)
    is_rare |= own.has_few_values & (share(usual.has_few_values) < 0.02)
    low, high = np.quantile(usual.magnitude[usual.varies], [0, 1])
    # Abundances span decades and are often sorted, so what continues the bulk's range is of it.
    for magnitude in np.sort(own.magnitude[own.varies]):
        high = magnitude if 0 < magnitude - high < _STEP else high
    for magnitude in np.sort(own.magnitude[own.varies])[::-1]:
        low = magnitude if 0 < low - magnitude < _STEP else low
    beyond = np.fmax(low - own.magnitude, own.magnitude - high)
    is_narrow = high - low < 1.5
    is_sure = is_unlike & (is_narrow | (beyond < -_STEP) | (beyond > 1.5))
    is_sure |= is_narrow & (own.magnitude - high > 0.7)
    return np.where(own.varies, np.where(is_sure, 2, is_unlike | is_rare | (beyond > 2 * _STEP)), 0)


def _name_points(names: list[str], bulk: list[str]) -> Ints:
    def is_wordy(name: str) -> bool:
        return bool(_WORD.search(name)) and (" " in name or is_plain(name))

    def is_plain(name: str) -> bool:
        return not any(map(str.isdigit, name))

    def is_clinical(name: str) -> bool:
        words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)
        return not CLINICAL_NAMES.isdisjoint(map(str.lower, words))

    start, n_alike = Counter(name[:2] for name in bulk).most_common(1)[0]
    tests = [is_wordy, is_plain]
    if n_alike == len(bulk):
        tests.append(lambda name: is_plain(name) and not name.startswith(start))
    rare = [test for test in tests if sum(map(test, bulk)) < 0.02 * len(bulk)]
    is_word_rare = sum(map(is_clinical, bulk)) < 0.02 * len(bulk)
    return np.array(
        [any(test(x) for test in rare) + (is_word_rare and is_clinical(x)) for x in names]
    )


def _tag(name: str) -> str:
    return match[0] if (match := _TAG.match(name)) else ""
