"""The samples' names, and which of them the sample sheet knows."""

from featsieve.data.conventions import LIMIT_NAMES, STATISTIC_NAMES, TOTAL_NAMES
from featsieve.data.layout import ids
from featsieve.data.layout.ignoring import Ignored
from featsieve.data.layout.joining import join_by_id, join_in_order
from featsieve.data.layout.names import is_id_name, key_of, keys_of, remarks_among
from featsieve.data.layout.pairing import Pairing, pair
from featsieve.data.layout.roles import Layout
from featsieve.data.layout.sheets import SampleSheet
from featsieve.data.notes import Role, listed, role_note
from featsieve.errors import InputError


def name_samples(layout: Layout, sheet: SampleSheet | None, ignored: Ignored) -> None:
    table, rows = layout.table, layout.rows
    columns = ids.sample_id_columns(table, layout.options, layout.needed)
    pairing, keys = None, rows.names
    if sheet is not None and sheet.id_columns:
        pairing, keys = _best_pairing(layout, sheet, columns)
    elif columns and _lacks_own_names(layout):
        layout.id_column = columns[0]
    if layout.id_column is not None:
        rows.names = table.text(layout.id_column)
        layout.columns.give([layout.id_column], Role.ID, "names the samples")
    if not table.is_turned:
        has_ids = layout.id_column is not None or table.row_names is not None
        numbering = "" if has_ids else " They have no ids, so they are numbered from 1."
        table.notes.append(f"Samples are in rows.{numbering}")
    named = {table.column_named(name) for name in layout.options.named_columns}
    others = [column for column in columns if column not in named]
    layout.columns.give(others, Role.SAMPLE_COLUMN, "further ids")
    _pass_over_summaries(layout)
    is_candidate = rows.is_kept.tolist()
    ignored.leave_out_rows(rows.names)
    if sheet is not None and pairing is not None:
        join_by_id(layout, sheet, pairing, keys, ignored)
    elif sheet is not None:
        left_out = set(ignored.among(rows.names))
        join_in_order(layout, sheet, [x or at in left_out for at, x in enumerate(is_candidate)])
    if table.about_rows:
        table.notes.append(role_note(Role.SAMPLE_COLUMN, "from the sheet", [*table.about_rows]))


def _lacks_own_names(layout: Layout) -> bool:
    table, names = layout.table, layout.rows.of_kept(layout.rows.names)
    are_labels = table.row_names is not None and table.row_names in table.about_rows.values()
    return (
        table.row_names is None or len(set(names)) < len(names) or (are_labels and table.is_turned)
    )


def _best_pairing(
    layout: Layout, sheet: SampleSheet, columns: list[int]
) -> tuple[Pairing, list[str]]:
    """The pairing, and the name by which it knows each row. It settles the column of ids."""
    table, rows = layout.table, layout.rows
    columns = list(dict.fromkeys([*columns, *ids.possible_id_columns(table)]))
    if table.row_names is None and not columns:
        columns = _first_column_if_in_sheet(layout, sheet)
    # Row numbers would match any sheet's, so they count only if the rows have no other names.
    unnumbered = [column for column in columns if not ids.is_counter(table, column)]
    if table.column_named(layout.options.ids) in columns:
        unnumbered = columns[:1]
    sides: list[tuple[int | None, list[str]]] = [(x, table.text(x)) for x in unnumbered or columns]
    if table.row_names is not None:
        more = [x for name, x in table.about_rows.items() if is_id_name(name) or name == "title"]
        sides[:0] = [(None, names) for names in (rows.names, table.row_names, *more)]
    best = None
    for column, names in sides:
        pairing = pair(rows.of_kept(names), sheet)
        if best is None or pairing.strength > best[0].strength:
            best, layout.id_column = (pairing, names), column
        if pairing.strength[1] == len(rows.kept):
            break
    if best is None or not best[0].pairs:
        raise InputError(
            f"No sample of {table.source} ({listed(rows.of_kept(sides[0][1]), 3)}) is in "
            f"{sheet.source}. Samples are paired by id, so both files need the same ids. Check "
            "--orientation and --ids."
        )
    return best


def _first_column_if_in_sheet(layout: Layout, sheet: SampleSheet) -> list[int]:
    """Numbers under an unknown name are ids if the sheet has most of them. Else nothing is."""
    table = layout.table
    first = ids.first_filled_column(table)
    names = table.text(first)
    pairs = pair(names, sheet).pairs
    if ids.has_repeats(table, first) or 2 * sum(name in pairs for name in names) <= len(table):
        raise InputError(
            f"{table.source} has no column of sample ids that {sheet.source} shares. Samples are "
            "paired by id, never by position. Add such a column, or name it with --ids."
        )
    return [first]


def _pass_over_summaries(layout: Layout) -> None:
    table, rows = layout.table, layout.rows
    keys = keys_of(rows.names)
    limits = [row for row, key in enumerate(keys) if key in LIMIT_NAMES]
    rows.guess(limits, Role.PASSED_OVER, "the assay's own figures")
    for cells in table.about_rows.values() if table.is_turned and not table.is_matrix else []:
        if set(keys_of(cells)) > STATISTIC_NAMES:
            statistics = [row for row, cell in enumerate(cells) if key_of(cell) in STATISTIC_NAMES]
            rows.guess(statistics, Role.PASSED_OVER, "a summary")
    starts = [] if table.is_turned else table.text(0)
    rows.guess(remarks_among(starts), Role.PASSED_OVER, "remarks")
    is_total = keys[-1] in TOTAL_NAMES or (
        starts and key_of(starts[-1]) in TOTAL_NAMES and starts.count(starts[-1]) == 1
    )
    rows.guess([len(keys) - 1] if is_total else [], Role.PASSED_OVER, "a summary")
