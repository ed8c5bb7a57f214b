"""Excel and OpenDocument workbooks. A worksheet is then judged exactly as a text table is."""

import csv
import io
import re
import zipfile
from functools import partial
from pathlib import Path
from typing import Any

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from featsieve.data import limits
from featsieve.data.conventions import CLASS_NAMES
from featsieve.data.options import ReadOptions
from featsieve.data.readers.cells import spell
from featsieve.data.readers.delimited import read_delimited
from featsieve.data.readers.source import TextSource
from featsieve.data.readers.table import Table
from featsieve.errors import InputError, suggest

_BYTES_PER_CELL = 64
_LAST_CELL = re.compile(rb'<dimension ref="[A-Z]+\d+:([A-Z]+)(\d+)"')


def read_workbook(path: Path, options: ReadOptions, is_sheet: bool) -> Table:
    _check_size(path)
    try:
        with CalamineWorkbook.from_path(path) as book:
            worksheet = _choose_worksheet(path, book, options, is_sheet)
            rows = worksheet.to_python(skip_empty_area=False)
    except CalamineError as error:
        raise InputError(f"{path} cannot be read as a workbook: {error}.") from error
    mark = "," if options.decimal == "comma" else "."
    first_column = worksheet.start[1] if worksheet.start else 0
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    writer.writerows([_cell_text(cell, mark) for cell in row[first_column:]] for row in rows)
    text.seek(0)
    name = f"{path} (sheet '{worksheet.name}')"
    table = read_delimited(TextSource(name, text), options, is_sheet, delimiter="\t")
    table.notes.insert(0, f"Read {name} as a workbook.")
    return table


def _cell_text(cell: Any, mark: str) -> str:
    return spell(cell).replace(".", mark) if isinstance(cell, float) else str(cell)


def _choose_worksheet(
    path: Path, book: CalamineWorkbook, options: ReadOptions, is_sheet: bool
) -> CalamineSheet:
    """The one asked for; for a sample sheet the one with the target; else by far the largest."""
    load = partial(book.get_sheet_by_name, load_merged_cells=False)
    if options.part:
        if options.part not in book.sheet_names:
            hint = suggest(options.part, book.sheet_names)
            raise InputError(f"{path} has no sheet '{options.part}' (--part). {hint}")
        return load(options.part)
    worksheets = [load(name) for name in book.sheet_names]
    if is_sheet:
        wanted = {options.target.lower()} if options.target else CLASS_NAMES
        for worksheet in worksheets:
            top = worksheet.to_python(nrows=10)
            if any(str(cell).strip().lower() in wanted for row in top for cell in row):
                return worksheet
        return worksheets[0]
    largest, *others = sorted(worksheets, key=lambda sheet: -sheet.height * sheet.width)
    if others and 4 * others[0].height * others[0].width > largest.height * largest.width:
        raise InputError(
            f"{path} has several sheets that could be the data: {', '.join(book.sheet_names)}. "
            "Name one with --part."
        )
    return largest


def _check_size(path: Path) -> None:
    """The library holds every cell up to a sheet's last, so ask first how far away that is."""
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as archive:
        members = archive.infolist()
        limits.check_expansion(str(path), path.stat().st_size, sum(x.file_size for x in members))
        for member in members:
            with archive.open(member) as content:
                last_cell = _LAST_CELL.search(content.read(4096))
            if last_cell:
                letters = enumerate(reversed(last_cell[1]))
                n_columns = sum((letter - ord("A") + 1) * 26**place for place, letter in letters)
                limits.check_table_size(str(path), int(last_cell[2]), n_columns, _BYTES_PER_CELL)
