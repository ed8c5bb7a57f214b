"""The rows that describe the features instead of measuring them, and an annotation file."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from featsieve.data.conventions import ANNOTATION_NAMES
from featsieve.data.layout.names import is_id_name, is_unnamed, keys_of, told_apart
from featsieve.data.layout.roles import Layout
from featsieve.data.layout.sheets import SampleSheet, columns_of
from featsieve.data.notes import Role, listed, role_note
from featsieve.data.options import ReadOptions
from featsieve.data.readers.formats import read_table
from featsieve.data.readers.margins import HEADING
from featsieve.data.readers.table import Table
from featsieve.errors import InputError

_VERSION = re.compile(r"(?<=\d{5})\.\d+$")


def refuse_second_table(table: Table) -> None:
    """A row of words that stands apart between rows of numbers is another table's header."""
    if table.lines is None:
        return
    for gap in np.flatnonzero(np.diff(table.lines) > 1)[:1000].tolist():
        is_number = ~np.isnan(table.values[gap : gap + 4])
        for step in range(1, len(is_number) - 1):  # a title may come first
            if is_number[step].any():
                break
            own = table.words.columns[table.is_text & (table.words.rows == gap + step)]
            heads_numbers = is_number[0, own] & is_number[step + 1, own]
            if heads_numbers.any() and len(set(table.row_text(gap + step)) - {""}) == len(own) > 1:
                raise InputError(
                    f"{table.place(gap + 1, 0)}: a second table seems to start here. Remove it, "
                    "or give it a file or worksheet of its own."
                )


def find_annotation_rows(layout: Layout, sheet: SampleSheet | None) -> None:
    table, rows = layout.table, layout.rows
    if table.about_columns:
        table.notes.append(role_note(Role.ANNOTATION, "in the file", [*table.about_columns]))
    if not table.is_matrix:
        known = sheet.known_ids if sheet else set()
        found = _beside_samples(layout) if table.is_turned else _around_samples(table)
        if not table.is_turned:
            starts = table.text(0) if found else []
            rows.names = [starts[x] if x in found else name for x, name in enumerate(rows.names)]
        rows.guess(
            (x for x in found if rows.names[x] not in known),
            Role.ANNOTATION,
            "by name, or text among numbers",
        )
    named = [row for row in rows.having(Role.ANNOTATION) if rows.names[row]]
    names = told_apart([rows.names[row] for row in named])
    table.about_columns |= {x: table.row_text(row) for x, row in zip(names, named, strict=True)}


def _beside_samples(layout: Layout) -> list[int]:
    """With features in rows, the file's columns that are not samples."""
    table, names = layout.table, layout.rows.names
    n_texts, keys = table.text_counts_by_row().tolist(), keys_of(names)
    # Where all samples hold text, as with genotypes, only far more of it marks annotation.
    usual = min((n for n, name in zip(n_texts, names, strict=True) if name), default=0)

    # Headings start at the first sample, unless the first group has none.
    headings = table.about_rows.get(f"{HEADING}1", [])
    n_left = headings.count("") if any(n_texts[1 : headings.count("")]) else 0

    def is_annotation(row: int) -> bool:
        values = table.values[row]
        if row < n_left or is_unnamed(names[row]) or keys[row] in ANNOTATION_NAMES:
            return True
        if np.isnan(values[0]) and np.isnan(values).all():
            return n_texts[row] > 2 * usual or n_texts[row] == 0
        if n_texts[row] <= 2 * usual:
            return is_id_name(names[row]) and bool((np.diff(values) == 1).all())
        return bool(n_texts[row] > np.isfinite(values).sum())

    return list(filter(is_annotation, layout.rows.kept.tolist()))


def _around_samples(table: Table) -> list[int]:
    """With samples in rows, those at the top and bottom that have words in place of numbers."""
    found = []
    for order in (range(len(table)), reversed(range(len(table)))):
        wordy: list[int] = []
        for row in order:
            if (is_number := ~np.isnan(table.values[row])).any() or len(wordy) == 50:
                break
            wordy.append(row)
        for row in wordy:
            cells = [x for x, keep in zip(table.row_text(row), is_number, strict=True) if keep]
            n_words = is_number[
                table.words.columns[table.is_text & (table.words.rows == row)]
            ].sum()
            # One word throughout, such as n.d., is a sample that failed.
            if n_words > 1 and 2 * n_words > len(cells) and len(set(cells) - {""}) > 1:
                found.append(row)
    return found


def join_annotation_file(layout: Layout) -> None:
    """By the file's column that has the most features' names, whatever their version."""
    if not layout.options.annotation:
        return
    path, own_options = (
        Path(layout.options.annotation),
        ReadOptions(encoding=layout.options.encoding),
    )
    names = [_VERSION.sub("", name) for name in layout.table.header]
    wanted = set(names) - {""}
    file = read_table(path, own_options, is_sheet=True)
    if _VERSION.sub("", file.header[0]) in wanted:
        file = read_table(path, replace(own_options, header=False), is_sheet=True)
        file.header[1:2] = ["symbol"] * (len(file.header) > 1)
    columns = columns_of(file)
    keys = {name: [_VERSION.sub("", cell) for cell in cells] for name, cells in columns.items()}
    key = max(keys, key=lambda name: len(wanted.intersection(keys[name])))
    row_of = {cell: row for row, cell in reversed(list(enumerate(keys[key]))) if cell}
    if not (n_found := sum(name in row_of for name in names)):
        raise InputError(
            f"No column of {path} (--annotation) holds the names of the features, such as "
            f"{listed(layout.table.header[-3:])}. Add one that does."
        )
    del columns[key]
    joined = {
        column: [cells[row_of[name]] if name in row_of else "" for name in names]
        for column, cells in columns.items()
    }
    own = layout.table.about_columns
    layout.table.about_columns = joined | {x: own[x] for x in own if x not in joined}
    reason = f"from {path}, by its column '{key}', for {n_found:,} features"
    layout.table.notes.append(role_note(Role.ANNOTATION, reason, [*joined]))
