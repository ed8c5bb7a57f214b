"""Which columns of a table name its rows."""

import re
from collections.abc import Collection, Container

import numpy as np

from featsieve.data.conventions import (
    ANNOTATION_NAMES,
    CLASS_NAMES,
    FEATURE_ID_NAMES,
    GENES_NAMED_LIKE_COLUMNS,
    SAMPLE_NAMES,
)
from featsieve.data.layout.names import id_named, is_id_name, is_unnamed
from featsieve.data.options import ReadOptions
from featsieve.data.readers.cells import looks_numeric
from featsieve.data.readers.table import Table

_FEWEST_COUNTED = 10  # a shorter run of 1, 2, 3 may well be a measurement
_TEXT_COLUMNS_TRIED = 5
_PADDED = re.compile(r"0\d+")


def sample_id_columns(table: Table, options: ReadOptions, features: Container[str]) -> list[int]:
    """With samples in rows, the columns that are plainly ids: the most telling first."""
    first = None if table.row_names is not None else first_filled_column(table)
    texts = [] if table.row_names is not None else table.text_columns
    tried = []
    if not table.is_matrix:
        tried = [*([] if first is None else [first]), *id_named(table.header, table.keys)]
        tried += [*texts[:_TEXT_COLUMNS_TRIED], *texts[-_TEXT_COLUMNS_TRIED:]]
    spoken_for = {
        name.lower()
        for name in (*options.nominal, *options.include, options.target, options.event_column)
        if name
    }
    found = [
        column
        for column in dict.fromkeys([*table.label_columns, *tried])
        if table.header[column].lower() not in spoken_for
        and table.header[column] not in features
        and table.keys[column] not in CLASS_NAMES
        and _holds_ids(table, column, is_first=column == first)
    ]
    found.sort(
        key=lambda column: (
            table.is_matrix and table.keys[column] not in SAMPLE_NAMES,
            has_repeats(table, column),
            is_counter(table, column) and is_unnamed(table.header[column]),
            is_counter(table, column),
        )
    )
    asked = table.column_named(options.ids)
    return list(dict.fromkeys([*([] if asked is None else [asked]), *found]))


def possible_id_columns(table: Table) -> list[int]:
    """Columns of text that are ids only if a sample sheet says so, since their cells repeat."""
    texts = [] if table.row_names is not None else table.text_columns
    ends = dict.fromkeys([*texts[:_TEXT_COLUMNS_TRIED], *texts[-_TEXT_COLUMNS_TRIED:]])
    return [column for column in ends if column == 0 or _is_varied(table, column)]


def feature_id_column(
    table: Table, options: ReadOptions, samples: Container[int], needed: Collection[str]
) -> int | None:
    """With features in rows, the column of their names."""
    for name in (options.names, options.ids):
        if (asked := table.column_named(name)) is not None:
            return asked
    first = first_filled_column(table)
    texts = [column for column in table.text_columns if column not in samples]
    if needed:
        counts = {x: sum(name in needed for name in table.text(x)) for x in [first, *texts[:20]]}
        if any(counts.values()):
            return max(counts, key=counts.__getitem__)
    is_amount = has_fractions(table, first) and (texts or table.keys[first] not in ANNOTATION_NAMES)
    varied = [x for x in texts[:20] if _is_varied(table, x)]
    named = [x for x in varied if table.keys[x] in FEATURE_ID_NAMES | {"name", "accession"}]
    better = named if is_id_name(table.header[first]) else texts
    is_numbering = is_counter(table, first) or (named and _is_thinned_index(table, first))
    is_poor = (better and is_numbering) or (varied and not _is_varied(table, first))
    is_poor = is_poor or (named and first in table.label_columns and has_repeats(table, first))
    if first not in samples and not is_amount and not is_poor:
        return first
    tried = named or varied or texts
    return min(tried[:_TEXT_COLUMNS_TRIED], key=lambda x: has_repeats(table, x), default=None)


def first_filled_column(table: Table) -> int:
    columns = range(len(table.header))
    return next((x for x in columns if table.header[x] or any(table.text(x))), 0)


def is_counter(table: Table, column: int) -> bool:
    """Whether a column only numbers the rows."""
    values = table.values[:, column]
    return bool(values[0].is_integer() and (np.diff(values) == 1).all())


def has_repeats(table: Table, column: int) -> bool:
    codes, texts = table.coded_column(column)
    n_filled = len(codes) - (np.count_nonzero(codes == texts.index("")) if "" in texts else 0)
    return bool(len(texts) - ("" in texts) < n_filled)


def has_fractions(table: Table, column: int) -> bool:
    values = table.values[:, column]
    return bool((values > np.floor(values)).any()) and bool(table.header[column])


def _is_thinned_index(table: Table, column: int) -> bool:
    """Row numbers, of which a filter has left most."""
    values = table.values[:, column]
    is_rising = (np.diff(values) > 0).all() and values[-1] < 2 * len(values)
    return bool(is_unnamed(table.header[column]) and is_rising)


def _is_varied(table: Table, column: int) -> bool:
    return 2 * len(table.coded_column(column)[1]) > len(table)


def _holds_ids(table: Table, column: int, is_first: bool) -> bool:
    name, is_text = table.header[column], column in table.text_columns
    is_counted = len(table) >= _FEWEST_COUNTED and is_counter(table, column)
    if column in table.label_columns:
        is_id = is_id_name(name) or is_unnamed(name) or not has_repeats(table, column)
        return is_id and any(table.coded_column(column)[1])
    if is_unnamed(name) and (is_first or name):
        return True
    if is_id_name(name):
        if name in GENES_NAMED_LIKE_COLUMNS:
            return is_text or is_counted
        may_have_fractions = is_first and table.keys[column] not in ("index", "ids")
        return is_text or may_have_fractions or not has_fractions(table, column)
    if column in table.levels:
        return False
    if has_repeats(table, column):  # as a control does that is on every plate
        is_varied = 4 * len(table.coded_column(column)[1]) > 3 * len(table) >= 3 * _FEWEST_COUNTED
        return is_first and is_text and is_varied
    cells = table.text(column)
    if is_text:
        return (is_first or len(cells) > 3) and not all(map(looks_numeric, cells))
    return is_counted or any(map(_PADDED.fullmatch, cells))
