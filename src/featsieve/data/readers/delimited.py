"""CSV, TSV and their kin, as people, R, pandas and spreadsheets write them."""

from collections.abc import Iterable
from statistics import median_high

import numpy as np

from featsieve.data import limits
from featsieve.data.layout.names import id_named, is_id_name, keys_of
from featsieve.data.options import ReadOptions
from featsieve.data.readers import head
from featsieve.data.readers.body import RowForm, read_rows
from featsieve.data.readers.margins import find_stepped_head, headings_of, margins_of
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
    rows, starts = head.split_rows(list(_with_one_blank(lines, delimiter)), delimiter)
    first = head.find_first_row(rows, options.target)
    if first is None:
        raise InputError(f"{source.name} is empty.")
    stepped = None if is_sheet or options.header is False else find_stepped_head(rows)
    first = stepped.last_row if stepped else first
    below = [row for row in rows[first + 1 :] if any(row)]
    has_header = options.header
    if has_header is None:
        has_header = bool(is_sheet or stepped or head.names_columns(rows[first], below))
    if has_header:
        header = stepped.header if stepped else _full_header(rows[first], below)
    else:
        header = numbered("column_", len(rows[first]))
        notes.append("There is no header, so the columns are named column_1, column_2 and so on.")
    margins = stepped.margins if stepped else margins_of(rows[:first], len(header))
    margins |= {} if stepped else headings_of(rows[:first], len(header))
    if (n_lines := sum(map(any, rows[:first])) - len(margins)) > 0:
        notes.append(f"Passed over {n_lines} line(s) above the table.")
    source.put_back(lines[starts[first + has_header] :])

    mark = {"point": ".", "comma": ",", None: None}[options.decimal]
    mark = mark or ("." if is_sheet else head.find_decimal_mark(source.name, below, delimiter))
    if mark == ",":
        notes.append("Numbers have a decimal comma.")
    stays_text = np.ones(len(header), bool) if is_sheet else _name_columns(header, options)
    fewest_cells = 1 if is_sheet else _fewest_cells(header, below)
    form = RowForm(header, delimiter, mark, stays_text, fewest_cells, _may_be_long(header, below))
    table = read_rows(source, form, _with_one_blank(source.chunks(), delimiter))
    table.about_columns = margins
    table.label_columns = list(range(stepped.n_left if stepped else 0))
    table.notes[:0] = notes
    return table


def _with_one_blank(texts: Iterable[str], delimiter: str) -> Iterable[str]:
    """Where spaces part the cells, so do tabs."""
    return (text.replace("\t", " ") for text in texts) if delimiter == " " else texts


def _fewest_cells(header: head.Row, rows: list[head.Row]) -> int:
    """Some programs drop the empty cells at a row's end. That is safe after the last number."""
    width = head.extent(header)
    short = [len(row) for row in rows if width > len(row) > 1]
    if len(short) < 2 or any(head.is_number(x) for row in rows for x in row[min(short) :]):
        return width
    return min(short)


def _may_be_long(header: head.Row, rows: list[head.Row]) -> bool:
    """Whether two columns could name samples and features, of which one must repeat at once."""
    if len(header) > limits.WIDEST_LONG_TABLE:
        return False
    whole_rows = [row for row in rows if len(row) == len(header)]
    names = [
        cells
        for name, *cells in zip(header, *whole_rows, strict=True)
        if cells and (is_id_name(name) or not head.is_number(cells[0]))
    ]
    return len(names) > 1 and any(2 * len(set(cells)) <= len(cells) for cells in names)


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
    asked = (options.ids, options.names, options.group, options.batch)
    named, keys = set(keys_of([name for name in asked if name])), keys_of(header)
    stays_text = np.array([key in named for key in keys]) if named else np.zeros(len(keys), bool)
    stays_text[id_named(header, keys)] = True
    stays_text[0] = True
    return stays_text
