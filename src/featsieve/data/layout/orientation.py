"""Which way round a table is, told by the sample ids, a model's features or the target."""

from collections.abc import Collection

from featsieve.data.layout import ids
from featsieve.data.layout.names import CLASS_NAMES, FEATURE_ID_NAMES, WEAKER_CLASS_NAMES
from featsieve.data.layout.sheets import SampleSheet, best_id_column, loosely
from featsieve.data.notes import listed
from featsieve.data.options import ReadOptions
from featsieve.data.readers.table import Table
from featsieve.errors import InputError

_SAY_WHICH = "Say which with --orientation samples_in_rows or --orientation features_in_rows."


def has_features_in_rows(
    table: Table, options: ReadOptions, sheet: SampleSheet | None, features: Collection[str]
) -> bool:
    if stated := table.orientation or options.orientation:
        return stated == "features_in_rows"
    name_column = ids.feature_id_column(table, options)
    row_names = [] if name_column is None else table.text(name_column)
    if features:
        down, across = (sum(name in features for name in x) for x in (row_names, table.header))
        if down != across:
            return down > across
    if sheet is not None and sheet.id_columns:
        return _are_ids_in_header(table, options, sheet, row_names)
    if sheet is not None:
        return _fits_columns(table, sheet)
    if name_column is not None and table.lowered_header[name_column] in FEATURE_ID_NAMES:
        # Such a column may also be a feature, but then it holds amounts, or its values repeat.
        is_text = name_column in ids.mostly_text_columns(table)
        if is_text and 2 * len(set(row_names)) > len(row_names):
            return True
    lowered_rows = set(map(str.lower, row_names))
    for names in (
        [{options.target.lower()}] if options.target else [CLASS_NAMES, WEAKER_CLASS_NAMES]
    ):
        if not names.isdisjoint(table.lowered_header):
            return False
        if not names.isdisjoint(lowered_rows):
            return True
    return False


def _are_ids_in_header(
    table: Table, options: ReadOptions, sheet: SampleSheet, row_names: list[str]
) -> bool:
    across, column = best_id_column(sheet, table.header, str)
    sheet_ids = set(sheet.columns[column])
    if 2 * across > len(sheet_ids) and sheet_ids.isdisjoint(row_names):
        return True
    columns = ids.sample_id_columns(table, options, ())
    # Row numbers would match any sheet's, so they count only if the rows have no other names.
    columns = [x for x in columns if not ids.is_counter(table, x)] or columns
    sides = [table.text(column) for column in columns] or [row_names]
    for spelling in (str, loosely):
        across, _ = best_id_column(sheet, table.header, spelling)
        down = max(best_id_column(sheet, side, spelling)[0] for side in sides)
        if min(across, down) > max(across, down) / 2:
            raise InputError(
                f"The ids in {sheet.source} match both the rows and the columns of "
                f"{table.source}. {_SAY_WHICH}"
            )
        if across or down:
            return across > down
    raise InputError(
        f"No sample id in {sheet.source} ({listed(sheet.columns[sheet.id_columns[0]], 3)}) is in "
        f"{table.source}, whose columns are {listed(table.header, 3)} and whose rows start with "
        f"{listed(sides[0], 3)}. Samples are paired by id, so both files need the same ids. "
        "--ids names the column that holds them."
    )


def _fits_columns(table: Table, sheet: SampleSheet) -> bool:
    """Whether labels that come without ids are one for each column, not for each row."""
    n_labels = len(sheet.columns["class"])
    n_numeric = len(table.header) - len(ids.mostly_text_columns(table))
    if n_labels == len(table) == n_numeric:
        raise InputError(
            f"{table.source} is square, so either side may be the samples. {_SAY_WHICH}"
        )
    return n_labels != len(table)
