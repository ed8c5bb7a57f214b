"""Which way round a table is, told by the sample ids, a model's features or the target."""

from collections.abc import Collection

from featsieve.data.conventions import CLASS_NAMES, FEATURE_ID_NAMES, TOOLS, WEAKER_CLASS_NAMES
from featsieve.data.layout import ids
from featsieve.data.layout.names import key_of, keys_of, told_apart
from featsieve.data.layout.pairing import MATCHERS, count_paired
from featsieve.data.layout.roles import Layout, Side
from featsieve.data.layout.sheets import SampleSheet
from featsieve.data.notes import Role, listed
from featsieve.data.options import ReadOptions
from featsieve.data.readers.table import Table, numbered
from featsieve.errors import InputError

_SAY_WHICH = "Say which with --orientation samples_in_rows or --orientation features_in_rows."


def with_samples_in_rows(
    table: Table, sheet: SampleSheet | None, options: ReadOptions, needed: Collection[str]
) -> Layout:
    """The table, turned if need be. No later step has to mind which way round the file was."""
    if not needed:
        _refuse_unknown_names(table, sheet, options)
    if not _has_features_in_rows(table, sheet, options, needed):
        rows = Side(table.row_names or numbered("", len(table)))
        return Layout(table, options, needed, rows, Side(_unique(table.header, "column")))
    rows, names = Side(table.header), table.row_names
    if names is None:
        known = sheet.known_ids if sheet else set()
        in_sheet = {place for place, name in enumerate(table.header) if name in known}
        column = ids.feature_id_column(table, options, in_sheet, needed)
        names = numbered("row_", len(table)) if column is None else table.text(column)
    else:
        column = next(iter(table.label_columns), None)
    rows.give([] if column is None else [column], Role.ID, "names the features")
    rows.give(table.label_columns, Role.ANNOTATION, "as the format says")
    turned = table.turned(names)
    turned.notes.append("Features are in rows.")
    if column is not None and _is_header_of_labels(table, options):
        turned.about_rows = {table.header[0]: table.header} | turned.about_rows
        rows.names = [table.header[0], *numbered("", len(table.header) - 1)]
    return Layout(turned, options, needed, rows, Side(_unique(names, "row")))


def _unique(names: list[str], kind: str) -> list[str]:
    if "" in names:
        names = [name or f"{kind}_{number}" for number, name in enumerate(names, 1)]
    return told_apart(names)


def _refuse_unknown_names(table: Table, sheet: SampleSheet | None, options: ReadOptions) -> None:
    elsewhere = [*table.about_rows, *table.about_columns, *(sheet.columns if sheet else ())]
    for option, name in (("ids", options.ids), ("names", options.names)):
        is_elsewhere = name and name.lower() in map(str.lower, elsewhere)
        if name and table.column_named(name) is None and not is_elsewhere:
            raise InputError(
                f"There is no column '{name}' for --{option} in {table.source} or its sample "
                f"sheet. Its columns are {listed(table.header)}."
            )


def _has_features_in_rows(
    table: Table, sheet: SampleSheet | None, options: ReadOptions, needed: Collection[str]
) -> bool:
    if stated := table.orientation or options.orientation:
        return stated == "features_in_rows"
    column = None if table.row_names else ids.feature_id_column(table, options, (), needed)
    row_names = table.row_names or ([] if column is None else table.text(column))
    if needed:
        down, across = (sum(name in needed for name in x) for x in (row_names, table.header))
        if down != across:
            return down > across
    if table.columns_keyed(name for tool in TOOLS for name in tool.signature):
        return True
    if sheet is not None and sheet.id_columns:
        return _are_ids_in_header(table, options, sheet, row_names)
    if sheet is not None:
        return _fits_columns(table, sheet)
    if _is_header_of_labels(table, options):
        return True
    if table.column_named(options.target) not in (None, column):
        return False
    # Such a column may also be a feature, but then it holds amounts, or its values repeat.
    is_named = column in table.text_columns and table.keys[column] in FEATURE_ID_NAMES
    if is_named and 2 * len(set(row_names)) > len(row_names):
        return True
    targets = [{key_of(options.target)}] if options.target else [CLASS_NAMES, WEAKER_CLASS_NAMES]
    for keys in targets:
        if table.columns_keyed(keys) or not keys.isdisjoint(keys_of([*table.about_rows])):
            return False
        if not keys.isdisjoint(keys_of([*row_names, *table.about_columns])):
            return True
    return bool(table.about_columns and table.label_columns)


def _is_header_of_labels(table: Table, options: ReadOptions) -> bool:
    """Whether the first row holds the classes and no names, as in the input of LEfSe."""
    names = {key_of(options.target)} if options.target else CLASS_NAMES | WEAKER_CLASS_NAMES
    return table.keys[0] in names and 2 * len(set(table.header[1:])) < len(table.header) > 4


def _are_ids_in_header(
    table: Table, options: ReadOptions, sheet: SampleSheet, row_names: list[str]
) -> bool:
    tops = [table.header, *table.about_columns.values()]
    across = count_paired(table.header, sheet, MATCHERS[0])
    if 2 * across > min(len(sheet), len(table.header)) and sheet.known_ids.isdisjoint(row_names):
        return True
    columns = ids.sample_id_columns(table, options, ())
    # Row numbers would match any sheet's, so they count only if the rows have no other names.
    columns = [x for x in columns if not ids.is_counter(table, x)] or columns
    sides = [table.text(column) for column in [*columns, *ids.possible_id_columns(table)]]
    if not sides or table.row_names:
        sides.append(row_names)
    counts = (0, 0)
    for matcher in MATCHERS:
        across, down = (
            max(count_paired(x, sheet, matcher) for x in both) for both in (tops, sides)
        )
        counts = max(counts, (across, down), key=max)
        if 2 * max(counts) > min(len(sheet), len(table), len(table.header)):
            break
    if min(counts) > max(counts) / 2:
        raise InputError(
            f"The ids in {sheet.source} match both the rows and the columns of {table.source}. "
            f"{_SAY_WHICH}"
        )
    if any(counts):
        return counts[0] > counts[1]
    raise InputError(
        f"No sample id in {sheet.source} ({listed(sheet.columns[sheet.id_columns[0]], 3)}) pairs "
        f"in just one way with {table.source}, whose columns are {listed(table.header, 3)} and "
        f"whose rows start with {listed(sides[0], 3)}. Samples are paired by id, so both files "
        "need the same ids. --ids names the column that holds them."
    )


def _fits_columns(table: Table, sheet: SampleSheet) -> bool:
    """Whether labels that come without ids are one for each column, not for each row."""
    if len(sheet) == len(table) == len(table.header) - len(table.text_columns):
        raise InputError(
            f"{table.source} is square, so either side may be the samples. {_SAY_WHICH}"
        )
    return len(sheet) != len(table)
