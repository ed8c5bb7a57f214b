"""Join the sample sheet to the samples: by id, or a CLS file by order."""

from collections import defaultdict

from featsieve.data.conventions import GROUP_NAMES
from featsieve.data.layout.affixes import words_around
from featsieve.data.layout.design import target_among
from featsieve.data.layout.ignoring import Ignored
from featsieve.data.layout.names import key_of
from featsieve.data.layout.pairing import Pairing
from featsieve.data.layout.roles import Layout
from featsieve.data.layout.sheets import SampleSheet
from featsieve.data.notes import Role, listed, warning
from featsieve.data.readers.cells import MISSING
from featsieve.errors import InputError


def join_by_id(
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
    names = [options.target, options.group, options.batch, options.event_column]
    names += target_among(sheet.columns, options)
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


def join_in_order(layout: Layout, sheet: SampleSheet, is_labelled: list[bool]) -> None:
    table = layout.table
    if sum(is_labelled) != len(sheet):
        raise InputError(
            f"{sheet.source} has {len(sheet)} labels, and {table.source} has "
            f"{sum(is_labelled)} samples. A CLS file needs one label for each, in their order."
        )
    in_order = iter(sheet.columns["class"])
    table.about_rows["class"] = [next(in_order) if has_label else "" for has_label in is_labelled]
    table.notes.append(f"Took the classes from {sheet.source}, in the samples' order.")
