"""The samples' names, and the joining of the sample sheet: by id, never by position."""

from collections import defaultdict

from featsieve.data.conventions import GROUP_NAMES, LIMIT_NAMES, STATISTIC_NAMES, TOTAL_NAMES
from featsieve.data.layout import ids
from featsieve.data.layout.affixes import words_around
from featsieve.data.layout.design import target_among
from featsieve.data.layout.ignoring import Ignored
from featsieve.data.layout.names import is_id_name, key_of, keys_of, remarks_among
from featsieve.data.layout.pairing import Pairing, pair
from featsieve.data.layout.roles import Layout
from featsieve.data.layout.sheets import SampleSheet
from featsieve.data.notes import Role, listed, role_note, warning
from featsieve.data.readers.cells import MISSING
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
        _join_by_id(layout, sheet, pairing, keys, ignored)
    elif sheet is not None:
        left_out = set(ignored.among(rows.names))
        _join_in_order(layout, sheet, [x or at in left_out for at, x in enumerate(is_candidate)])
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
    if table.row_names is None and not columns:
        columns = _first_column_if_in_sheet(layout, sheet)
    elif table.row_names is None and 0 in table.text_columns and 0 not in columns:
        columns = [*columns, 0]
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
    """Cells under an unknown name are ids if the sheet has most of them. Else nothing is."""
    table = layout.table
    first = ids.first_filled_column(table)
    names = table.text(first)
    pairs = pair(names, sheet).pairs
    are_amounts = first not in table.text_columns and ids.has_repeats(table, first)
    if are_amounts or 2 * sum(name in pairs for name in names) <= len(table):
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


def _join_by_id(
    layout: Layout, sheet: SampleSheet, pairing: Pairing, keys: list[str], ignored: Ignored
) -> None:
    table, rows = layout.table, layout.rows
    sheet_ids = [pairing.pairs.get(key, []) for key in keys]
    ignored.leave_out_rows([x[0] if x else "" for x in sheet_ids])
    rows_of = defaultdict(list)
    for row, name in enumerate(sheet.columns[pairing.column]):
        rows_of[name].append(row)
    sheet_rows = [
        [row for x in own for row in rows_of[x]] if is_kept else []
        for own, is_kept in zip(sheet_ids, rows.is_kept, strict=True)
    ]
    _refuse_contradictions(layout, sheet, pairing.column, sheet_rows)
    table.about_rows |= {
        name: ["; ".join(_different(cells, own)) for own in sheet_rows]
        for name, cells in sheet.columns.items()
    }
    respelt = [f"'{x}' with '{own[0]}'" for x, own in pairing.pairs.items() if own != [x]]
    table.notes.append(f"Paired samples with {sheet.source} by its column '{pairing.column}'.")
    if respelt:
        table.notes.append(
            f"Paired {len(respelt)} id(s) that the sample sheet spells a little differently: "
            f"{', '.join(sorted(respelt)[:6])}{' and so on' if len(respelt) > 6 else ''}."
        )
    _group_if_shared(layout, sheet, pairing, rows.of_kept(keys))

    paired = {x for own in pairing.pairs.values() for x in own}
    spare = [x for x in rows_of if x and x not in paired]
    left_out = {*ignored.among(spare), *(at for at, x in enumerate(spare) if x.startswith("#q2:"))}
    if absent := [name for place, name in enumerate(spare) if place not in left_out]:
        message = f"{len(absent)} sample(s) of {sheet.source} are not in the data"
        table.notes.append(warning("unmatched samples", f"{message}: {listed(absent)}."))
    if unmatched := [row for row in rows.kept.tolist() if not sheet_rows[row]]:
        fate = "have no label" if layout.needed else "are left out"
        message = f"{len(unmatched)} sample(s) are not in {sheet.source} and {fate}"
        names = listed(rows.names[row] for row in unmatched)
        table.notes.append(warning("unmatched samples", f"{message}: {names}."))
        rows.give([] if layout.needed else unmatched, Role.PASSED_OVER, "not in the sheet")


def _different(cells: list[str], rows: list[int]) -> list[str]:
    texts = list(dict.fromkeys(cells[row] for row in rows))
    return [text for text in texts if text.lower() not in MISSING] or texts[:1]


def _refuse_contradictions(
    layout: Layout, sheet: SampleSheet, id_column: str, sheet_rows: list[list[int]]
) -> None:
    """Rows that repeat a sample, as for its lanes, are one if they agree in what matters."""
    options = layout.options
    names = [options.target, options.group, options.batch, *target_among(sheet.columns, options)]
    matter = {name.lower() for name in names if name} - {id_column.lower()}
    for name in (name for name in sheet.columns if name.lower() in matter):
        for own in (own for own in sheet_rows if len(own) > 1):
            if len(values := _different(sheet.columns[name], own)) > 1:
                raise InputError(
                    f"{sheet.source} has two different rows for sample "
                    f"'{sheet.columns[id_column][own[0]]}' (column '{id_column}'): its '{name}' "
                    f"is {listed(values)}. Keep one, or name the column of sample ids with --ids."
                )


def _group_if_shared(layout: Layout, sheet: SampleSheet, pairing: Pairing, keys: list[str]) -> None:
    """Samples that share a row of the sheet are one patient's, unless they are its quantities."""
    paired = [(key, pairing.pairs[key][0]) for key in keys if key in pairing.pairs]
    n_ids = len({sheet_id for _, sheet_id in paired})
    if n_ids == len(paired):
        return
    families = defaultdict(set)
    for key, sheet_id in paired:
        families[words_around(key, sheet_id)].add(sheet_id)
    kinds = [words for words, own in families.items() if 2 * len(own) > n_ids]
    is_patient = key_of(pairing.column) in GROUP_NAMES or layout.options.group
    if len(kinds) > 1 and layout.table.is_turned and not is_patient:
        first = listed(key for key, sheet_id in paired if sheet_id == paired[0][1])
        raise InputError(
            f"{layout.table.source} has several columns for each id of {sheet.source}, such as "
            f"{first}. If they are different quantities, choose one with --quantity, as in "
            f"--quantity '{max(kinds[:2])}'. If they are samples of one patient, give "
            f"--group '{pairing.column}'."
        )
    patients = [x for x in sheet.columns if key_of(x) in GROUP_NAMES and all(sheet.columns[x])]
    # Columns named only "control" and "treated" share ids too, but those are the classes.
    if len(pairing.pairs) > n_ids or n_ids**2 >= len(paired) > n_ids > 2:
        layout.design["group"] = next(iter(patients), pairing.column)


def _join_in_order(layout: Layout, sheet: SampleSheet, is_labelled: list[bool]) -> None:
    table = layout.table
    if sum(is_labelled) != len(sheet):
        raise InputError(
            f"{sheet.source} has {len(sheet)} labels, and {table.source} has "
            f"{sum(is_labelled)} samples. A CLS file needs one label for each, in their order."
        )
    in_order = iter(sheet.columns["class"])
    table.about_rows["class"] = [next(in_order) if has_label else "" for has_label in is_labelled]
    table.notes.append(f"Took the classes from {sheet.source}, in the samples' order.")
