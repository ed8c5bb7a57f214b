"""Which columns of a table name its rows."""

import re
from collections.abc import Container

import numpy as np

from featsieve.data.layout.names import is_id_name
from featsieve.data.options import ReadOptions
from featsieve.data.readers.cells import looks_numeric
from featsieve.data.readers.table import Table

_FEWEST_COUNTED = 10  # a shorter run of 1, 2, 3 may well be a measurement
_TEXT_COLUMNS_TRIED = 5
_PADDED = re.compile(r"0\d+")


def sample_id_columns(table: Table, options: ReadOptions, features: Container[str]) -> list[int]:
    """With samples in rows, the columns that are plainly ids: the most telling first."""
    names, first = table.lowered_header, first_filled_column(table)
    texts = mostly_text_columns(table)
    named = [column for column, name in enumerate(names) if is_id_name(name)]
    tried = [first, *named, *texts[:_TEXT_COLUMNS_TRIED], *texts[-_TEXT_COLUMNS_TRIED:]]
    spoken_for = {name.lower() for name in (*options.nominal, options.target or "") if name}
    found = [
        column
        for column in dict.fromkeys(tried)
        if names[column] not in spoken_for
        and table.header[column] not in features
        and _holds_ids(table, column, is_first=column == first, is_text=column in texts)
    ]
    found.sort(key=lambda column: (has_repeats(table, column), is_counter(table, column)))
    return list(dict.fromkeys([*_column_named(table, options.ids), *found]))


def feature_id_column(
    table: Table, options: ReadOptions, samples: Container[int] = ()
) -> int | None:
    """With features in rows, the column of their names."""
    if asked := _column_named(table, options.ids):
        return asked[0]
    first = first_filled_column(table)
    texts = [column for column in mostly_text_columns(table) if column not in samples]
    is_name_first = first not in samples and not _has_fractions(table, first)
    if is_name_first and not (texts and is_counter(table, first)):
        return first
    return min(texts[:_TEXT_COLUMNS_TRIED], key=lambda x: has_repeats(table, x), default=None)


def first_filled_column(table: Table) -> int:
    columns = range(len(table.header))
    return next((x for x in columns if table.header[x] or any(table.text(x))), 0)


def mostly_text_columns(table: Table) -> list[int]:
    return np.flatnonzero(2 * table.text_counts() > len(table)).tolist()


def is_counter(table: Table, column: int) -> bool:
    """Whether a column only numbers the rows."""
    values = table.values[:, column]
    return bool(values[0].is_integer() and (np.diff(values) == 1).all())


def _holds_ids(table: Table, column: int, is_first: bool, is_text: bool) -> bool:
    name = table.lowered_header[column]
    if is_id_name(name) or (is_first and not name):
        return is_text or name != "index" or not _has_fractions(table, column)
    if column in table.levels or has_repeats(table, column):
        return False
    cells = table.text(column)
    if is_text:
        return (is_first or len(cells) > 3) and not all(map(looks_numeric, cells))
    is_counted = len(table) >= _FEWEST_COUNTED and is_counter(table, column)
    return is_counted or any(map(_PADDED.fullmatch, cells))


def has_repeats(table: Table, column: int) -> bool:
    cells = [cell for cell in table.text(column) if cell]
    return len(set(cells)) < len(cells)


def _has_fractions(table: Table, column: int) -> bool:
    values = table.values[:, column]
    return bool((values > np.floor(values)).any()) and bool(table.header[column])


def _column_named(table: Table, name: str | None) -> list[int]:
    is_there = name is not None and name.lower() in table.lowered_header
    return [table.lowered_header.index(name.lower())] if name and is_there else []
