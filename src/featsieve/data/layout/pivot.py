"""Make a long table wide, in time and memory that grow as its rows do. No value is averaged."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from featsieve.data import limits
from featsieve.data.conventions import CLASS_NAMES
from featsieve.data.notes import Role, listed, role_note
from featsieve.data.options import ReadOptions
from featsieve.data.problem import Bools, Floats, Ints
from featsieve.data.readers.cells import category_key
from featsieve.data.readers.table import Sheet, Table
from featsieve.data.readers.words import Words, coded, numbered_by_appearance
from featsieve.errors import InputError

_MOST_RESPELT = 100  # only in a column of classes are Tumor and tumor taken for one
_SPARSEST_GRID = 32
_LEAST_KEPT_BY_A_SPLIT = 0.8


class Key(NamedTuple):
    """Each row's sample, or its feature, as a place in `names`."""

    codes: Ints
    names: list[str]

    def some_row(self) -> Ints:
        """A row for each name."""
        rows = np.zeros(len(self.names), dtype=np.int64)
        rows[self.codes] = np.arange(len(self.codes))
        return rows


def key_of_column(table: Table, column: int) -> Key:
    return Key(*table.coded_column(column))


def n_pairs(samples: Key, features: Key) -> int:
    cells, n_cells = _cells(samples, features), len(samples.names) * len(features.names)
    if n_cells > _SPARSEST_GRID * len(cells):
        return len(numbered_by_appearance(cells)[0])
    is_filled = np.zeros(n_cells, dtype=bool)
    is_filled[cells] = True
    return int(np.count_nonzero(is_filled))


def is_constant_within(table: Table, column: int, key: Key) -> bool:
    cells: np.ndarray = table.values[:, column]
    if table.text_counts()[column]:
        cells, texts = table.coded_column(column)
        if len(texts) <= _MOST_RESPELT:
            cells = coded(list(map(category_key, texts)))[0].astype(np.int8)[cells]
    return not _differ(cells[key.some_row()][key.codes], cells).any()


def pivot(
    table: Table, sample: int, feature_columns: list[int], value: int, options: ReadOptions
) -> Table:
    """`feature_columns` could each name the features. The first that tells them apart does."""
    samples, features, feature, matrix = _unique_cells(table, sample, feature_columns, value)
    about_rows: Sheet = {}
    about_columns: Sheet = {}
    passed_over = []
    for column, name in enumerate(table.header):
        if column == value:
            continue
        if column != feature and is_constant_within(table, column, samples):
            about_rows[name] = _texts(table, column, samples)
        elif name.lower() in map(str.lower, options.named_columns) or (
            table.keys[column] in CLASS_NAMES - {"target"}
            and not (options.target or options.samples)
        ):
            raise InputError(
                f"In {table.source}, '{name}' differs between the rows of one "
                f"'{table.header[sample]}'. Correct it, or name the column of samples with --ids."
            )
        elif is_constant_within(table, column, features):
            about_columns[name] = _texts(table, column, features)
        else:
            passed_over.append(name)
    if not options.names:
        about_columns.pop(table.header[feature], None)
    own, words = table.words.columns == value, table.words
    rows = words.rows[own]
    notes = [
        *table.notes,
        f"The table is long: samples are named by '{table.header[sample]}' and features by "
        f"'{table.header[feature]}', and the values are '{table.header[value]}'. "
        "--quantity chooses another column of values.",
    ]
    if passed_over:
        notes.append(role_note(Role.PASSED_OVER, "differs from row to row", passed_over))
    return Table(
        table.source,
        features.names,
        matrix,
        Words(samples.codes[rows], features.codes[rows], words.codes[own], words.vocabulary),
        decimal_mark=table.decimal_mark,
        notes=notes,
        orientation="samples_in_rows",
        row_names=samples.names,
        is_matrix=True,
        about_rows={name: cells for name, cells in about_rows.items() if name},
        about_columns=about_columns,
        quantity=table.header[value],
        is_text=table.is_text[own],
        undetected=table.undetected,
    )


def _unique_cells(
    table: Table, sample: int, feature_columns: list[int], value: int
) -> tuple[Key, Key, int, Floats]:
    """Keys under which no cell has two different values, and the matrix that they give."""
    samples, values = key_of_column(table, sample), table.values[:, value]
    clashes = {}
    for feature in feature_columns:
        features = key_of_column(table, feature)
        matrix, clashes[feature] = _spread(table.source, samples, features, values)
        if not clashes[feature].any():
            return samples, features, feature, matrix
    feature = min(clashes, key=lambda column: clashes[column].sum())
    features = key_of_column(table, feature)
    usual_length = n_pairs(samples, features) / len(samples.names)
    for part in _ways_to_split(table, samples, features):
        kept, codes = numbered_by_appearance(
            part.astype(np.int64) * len(samples.names) + samples.codes
        )
        split = Key(codes, [samples.names[x] for x in (kept % len(samples.names)).tolist()])
        if len(table) / len(kept) >= _LEAST_KEPT_BY_A_SPLIT * usual_length:
            matrix, differs = _spread(table.source, split, features, values)
            if not differs.any() and np.bincount(codes).min() >= usual_length / 2:
                return split, features, feature, matrix
    row = int(clashes[feature].argmax())
    raise InputError(
        f"{table.place(row, value)}: sample '{samples.names[samples.codes[row]]}' has two "
        f"different values for '{features.names[features.codes[row]]}'. Keep one, or name the "
        "columns that tell samples and features apart with --ids and --names. The columns are "
        f"{listed(table.header, 20)}."
    )


def _ways_to_split(table: Table, samples: Key, features: Key) -> Iterator[Ints]:
    """An id that was measured again is several samples: by its visit or plate, or else in turn."""
    for column in range(len(table.header)):
        values = table.values[:, column]
        if not (values > np.floor(values)).any():
            yield table.coded_column(column)[0]
    cells = _cells(samples, features)
    order = np.argsort(cells, kind="stable")
    turns = np.empty(len(cells), dtype=np.int64)
    turns[order] = np.arange(len(cells)) - np.searchsorted(cells[order], cells[order])
    yield turns


def _spread(source: str, samples: Key, features: Key, values: Floats) -> tuple[Floats, Bools]:
    """The matrix, and the rows whose value another has overwritten."""
    shape = len(samples.names), len(features.names)
    limits.check_dataset_size(source, *shape)
    limits.check_table_size(source, *shape, values.itemsize)
    matrix, cells = np.full(shape, np.nan, values.dtype), _cells(samples, features)
    matrix.reshape(-1)[cells] = values
    return matrix, _differ(matrix.reshape(-1)[cells], values)


def _cells(samples: Key, features: Key) -> Ints:
    return samples.codes.astype(np.int64) * len(features.names) + features.codes


def _differ(these: np.ndarray, those: np.ndarray) -> Bools:
    return (these != those) & ((these == these) | (those == those))


def _texts(table: Table, column: int, key: Key) -> list[str]:
    [(codes, texts)] = table.distinct([column], key.some_row())
    return [texts[code] for code in codes.tolist()]
