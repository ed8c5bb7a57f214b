"""A sample sheet, and how its rows pair with the data's samples: by id, never by position."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path

from featsieve.data.layout.names import told_apart
from featsieve.data.notes import listed, warning
from featsieve.data.options import ReadOptions
from featsieve.data.readers.formats import explaining_failures, read_table
from featsieve.data.readers.source import open_text
from featsieve.data.readers.table import Sheet
from featsieve.errors import InputError

Spelling = Callable[[str], str]


@dataclass(frozen=True)
class SampleSheet:
    source: str
    columns: Sheet
    id_columns: list[str]
    """Those that could hold the samples' ids. None does in a CLS file, which goes by order."""


def read_sheet(path: Path, options: ReadOptions) -> SampleSheet:
    own_options = ReadOptions(target=options.target, encoding=options.encoding)
    if ".cls" in [suffix.lower() for suffix in path.suffixes]:
        from featsieve.data.readers.gct import read_cls

        with explaining_failures(path), open_text(path, own_options) as source:
            return SampleSheet(str(path), {"class": read_cls(source)}, [])
    table = read_table(path, own_options, is_sheet=True)
    columns = {name: table.text(place) for place, name in enumerate(told_apart(table.header))}
    asked = [name for name in columns if name.lower() == (options.ids or "\0").lower()]
    varied = [name for name, cells in columns.items() if _is_varied(cells)]
    return SampleSheet(table.source, columns, asked or varied or list(columns))


def best_id_column(sheet: SampleSheet, ids: list[str], spelling: Spelling) -> tuple[int, str]:
    """How many of `ids` the sheet knows, and by which column."""
    wanted = set(map(spelling, ids)) - {""}
    found = {x: len(wanted & set(map(spelling, sheet.columns[x]))) for x in sheet.id_columns}
    # An unnamed first column may only number the rows, so it loses a draw.
    column = max(found, key=lambda name: (found[name], bool(name)))
    return found[column], column


def loosely(name: str) -> str:
    """An id without what R and spreadsheets change in one.

    >>> loosely("X007.a"), loosely("7-A")
    ('7.a', '7.a')
    """
    return re.sub(r"\W", ".", re.sub(r"^X?0*(?=\d)", "", name)).lower()


def pair_rows(
    sheet: SampleSheet, column: str, ids: list[str], ignored: Collection[str], notes: list[str]
) -> list[int]:
    """For each id its row in the sheet, or -1."""
    row_of = _rows_by_id(sheet, column, set(ids))
    spare_ids = _by_loose_form(set(ids) - row_of.keys())
    spare_rows = _by_loose_form(row_of.keys() - set(ids))
    respelt = {spare_ids[form]: spare_rows[form] for form in sorted(spare_ids.keys() & spare_rows)}
    if respelt:
        ours, theirs = next(iter(respelt.items()))
        notes.append(
            f"Paired {len(respelt)} id(s) that the sample sheet spells a little differently, such "
            f"as '{ours}' with '{theirs}'."
        )
    paired = {respelt.get(name, name) for name in ids}.union(ignored)
    if absent := [name for name in row_of if name not in paired]:
        message = (
            f"{len(absent)} sample(s) of {sheet.source} are not in the data: {listed(absent)}."
        )
        notes.append(warning("unmatched samples", message))
    return [row_of.get(respelt.get(name, name), -1) for name in ids]


def _rows_by_id(sheet: SampleSheet, column: str, needed: set[str]) -> dict[str, int]:
    row_of: dict[str, int] = {}
    for row, name in enumerate(sheet.columns[column]):
        first = row_of.setdefault(name, row)
        if name and name in needed and any(x[first] != x[row] for x in sheet.columns.values()):
            raise InputError(
                f"{sheet.source} has two different rows for sample '{name}' (column '{column}'). "
                "Keep one, or name the column of sample ids with --ids."
            )
    row_of.pop("", None)
    return row_of


def _by_loose_form(names: set[str]) -> dict[str, str]:
    """Only the names that no other shares a form with."""
    forms = {name: loosely(name) for name in names}
    counts = Counter(forms.values())
    return {form: name for name, form in forms.items() if counts[form] == 1}


def _is_varied(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return 2 * len(set(filled)) > len(filled)
