"""CSV, TSV and their kin, as people, R, pandas and spreadsheets write them."""

from statistics import median_high

import numpy as np

from featsieve.data import limits
from featsieve.data.layout.names import is_id_name
from featsieve.data.options import ReadOptions
from featsieve.data.readers import head
from featsieve.data.readers.body import RowForm, read_rows
from featsieve.data.readers.source import TextSource
from featsieve.data.readers.table import Table, numbered
from featsieve.errors import InputError

_HEAD_LINES, _HEAD_CHARACTERS = 500, 40_000
_FEWEST_HEAD_LINES = 4


def read_delimited(
    source: TextSource, options: ReadOptions, is_sheet: bool = False, delimiter: str | None = None
) -> Table:
    """A sample sheet keeps every cell's spelling, and its rows may stop short."""
    lines = _head_lines(source)
    notes = []
    if delimiter is None:
        delimiter = head.find_delimiter(lines)
        notes.append(
            f"Read {source.name} as text, with cells between {head.DELIMITERS[delimiter]}."
        )
    limits.check_table_size(source.name, 1, max((x.count(delimiter) for x in lines), default=0))
    rows, starts = head.split_rows(lines, delimiter)
    first = head.find_first_row(rows)
    if first is None:
        raise InputError(f"{source.name} is empty.")
    if any(map(any, rows[:first])):
        notes.append(f"Passed over {starts[first]} line(s) above the table.")
    below = [row for row in rows[first + 1 :] if any(row)]
    has_header = options.header
    if has_header is None:
        has_header = is_sheet or head.names_columns(rows[first], below)
    if has_header:
        header = _full_header(rows[first], below)
    else:
        header = numbered("column_", len(rows[first]))
        notes.append("There is no header, so the columns are named column_1, column_2 and so on.")
    source.put_back(lines[starts[first + has_header] :])

    mark = {"point": ".", "comma": ",", None: None}[options.decimal]
    mark = mark or ("." if is_sheet else head.find_decimal_mark(source.name, below, delimiter))
    if mark == ",":
        notes.append("Numbers have a decimal comma.")
    stays_text = np.ones(len(header), bool) if is_sheet else _name_columns(header, options)
    fewest_cells = 1 if is_sheet else head.extent(header)
    table = read_rows(source, RowForm(header, delimiter, mark, stays_text, fewest_cells))
    table.notes[:0] = notes
    return table


def _head_lines(source: TextSource) -> list[str]:
    """Enough lines to judge by. Comments do not count, since there may be many."""
    lines: list[str] = []
    n_lines = n_characters = 0
    while line := source.line():
        if "\0" in line[:2]:
            raise UnicodeError("the text has NUL bytes")
        lines.append(line)
        if line.strip() and not line.startswith("#"):
            n_lines += 1
            n_characters += len(line)
        is_enough = n_lines >= _FEWEST_HEAD_LINES and n_characters > _HEAD_CHARACTERS
        if is_enough or n_lines == _HEAD_LINES or len(lines) == 100 * _HEAD_LINES:
            break
    return lines


def _full_header(names: head.Row, below: list[head.Row]) -> head.Row:
    """The header with a cell for every column. R leaves out the one above the row names."""
    if names[0].startswith("# "):
        names = [names[0][2:], *names[1:]]
    if not below:
        return names
    is_one_short = median_high(map(len, below)) == len(names) + 1
    last_cells = [row[-1] for row in below if len(row) > len(names)]
    return ["", *names] if is_one_short and any(last_cells) else names


def _name_columns(header: head.Row, options: ReadOptions) -> np.ndarray:
    """The columns that may hold names, in which 1.10 and 1E5 must stay as they are."""
    named = {name.lower() for name in (options.ids, options.group, options.batch) if name}
    stays_text = np.array([name in named or is_id_name(name) for name in map(str.lower, header)])
    stays_text[0] = True
    return stays_text
