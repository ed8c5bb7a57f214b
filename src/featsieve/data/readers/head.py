"""What the first lines of a text table show: its delimiter, header and decimal mark."""

import csv
import re
from collections import Counter

import numpy as np

from featsieve.data.conventions import CLASS_NAMES
from featsieve.data.layout.names import is_id_name, key_of, keys_of
from featsieve.data.readers.cells import MISSING, number_of, tidy
from featsieve.errors import InputError

DELIMITERS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}
Row = list[str]

_QUOTED = re.compile(r'"[^"]*"')
_CELLS_JUDGED = 200
_MOST_HEADING_ROWS = 30


def find_delimiter(lines: list[str]) -> str:
    """The one that cuts the most lines into the same number of cells."""
    bare = [_QUOTED.sub("q", line) for line in lines if line.strip() and not line.startswith("#")]

    def agreeing_lines(delimiter: str) -> int:
        counts = Counter(line.count(delimiter) for line in bare)
        del counts[0]
        return max((counts[n] + counts[n - 1] for n in counts), default=0)

    best = max("\t;,|", key=agreeing_lines)
    # Spaces occur in names and titles too, so they are the last resort.
    return " " if agreeing_lines(" ") > 2 * agreeing_lines(best) else best


def split_rows(lines: list[str], delimiter: str) -> tuple[list[Row], list[int]]:
    """The rows, and the line at which each starts (from 0), with one more for the end."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows, starts = [], [0]
    for row in reader:
        rows.append(tidy(row))
        starts.append(reader.line_num)
    return rows, starts


def find_first_row(rows: list[Row], target: str | None) -> int | None:
    """Where the table starts, below any titles, comments and rows that group the columns."""
    filled = [place for place, row in enumerate(rows) if any(row)]
    plain = [place for place in filled if not rows[place][0].startswith("#")] or filled
    if not plain:
        return None
    # The median cell's row, so that many short lines of settings do not outvote the table.
    extents = np.sort([extent(rows[place]) for place in plain])
    width = extents[np.searchsorted(np.cumsum(extents), extents.sum() / 2)]
    wide = [place for place in filled if extent(rows[place]) >= width - 1]
    for rank, place in enumerate(wide[:-1]):
        later = [rows[below] for below in wide[rank + 1 : rank + _MOST_HEADING_ROWS]]
        stands_apart = wide[rank + 1] > place + 1 and extent(rows[place]) < width
        if not _is_above_header(rows[place], later, stands_apart, target):
            return place
    return wide[-1]


def names_columns(first: Row, below: list[Row]) -> bool:
    """Whether the first row is a header. It is data if nothing sets it apart from the others."""
    if not below or not first[0] or len(first) < len(below[0]):
        return True
    for column, cell in enumerate(first):
        is_word = cell.lower() not in MISSING and not is_number(cell)
        if is_word and not any(row[column : column + 1] == [cell] for row in below):
            return True
    is_counting = first == [str(number) for number in range(len(first))]  # as pandas writes it
    return is_counting or not any(map(is_number, first))


def find_decimal_mark(source: str, rows: list[Row], delimiter: str) -> str:
    """The mark that the numbers prove. 1,234 proves nothing, since it can be read both ways."""
    cells = [cell for row in rows for cell in row[1:_CELLS_JUDGED] if "," in cell or "." in cell]
    if delimiter != ";" and not any("," in cell for cell in cells):
        return "."
    readings = [
        (cell, number_of(cell, ".", True) is not None, number_of(cell, ",", True) is not None)
        for cell in cells
    ]
    for_point = sum(by_point and not by_comma for _, by_point, by_comma in readings)
    for_comma = sum(by_comma and not by_point for _, by_point, by_comma in readings)
    unclear = [cell for cell, by_point, by_comma in readings if by_point and by_comma]
    if unclear and not for_point and not for_comma:
        raise InputError(
            f"{source} has numbers such as '{unclear[0]}', whose mark may be a decimal one or may "
            "separate thousands. Name the decimal mark with --decimal point or --decimal comma."
        )
    return "," if for_comma > for_point else "."


def extent(row: Row) -> int:
    """The row's length without the empty cells at its end."""
    return next((len(row) - back for back, cell in enumerate(reversed(row)) if cell), 0)


def _is_above_header(row: Row, later: list[Row], stands_apart: bool, target: str | None) -> bool:
    following = later[0]
    heads_values = not _has_values(following) and len(later) > 1 and _has_values(later[1])
    if row[0].startswith("#"):
        # A header may start with #, as NumPy's does, but then it is as wide as the table.
        plain = [below for below in later if not below[0].startswith("#")] or later
        if is_id_name(row[0]) and extent(row) >= extent(plain[0]):
            return is_id_name(plain[0][0]) or _names_class(plain[0], target)
        if following is not plain[0] or extent(row) != extent(following):
            return True
        return heads_values or _heads_words(plain, target)
    if extent(row) == 1:  # a title, unless R wrote a table of one column
        names_ids = not following[0] or is_id_name(following[0].lower())
        return extent(following) > 1 and (
            len(row) > 1 or " " in row[0] or names_ids or stands_apart
        )
    if _has_values(following):
        return False
    n_names, n_following = len(set(row) - MISSING), len(set(following) - MISSING)
    is_one_of_several = 2 * len(set(row[1:])) < n_following and any(map(_has_values, later))
    return n_following > n_names and (heads_values or stands_apart or is_one_of_several)


def _heads_words(rows: list[Row], target: str | None) -> bool:
    """Whether the first row is a header, in a table that may hold no numbers to show it."""
    first, *below = rows
    if is_id_name(first[0]) or _names_class(first, target):
        return True
    columns = zip(first, *(row for row in below if len(row) == len(first)), strict=True)
    return not _has_values(first) and any(
        cell not in cells and 0 < 2 * len(set(cells)) <= len(cells) for cell, *cells in columns
    )


def _names_class(row: Row, target: str | None) -> bool:
    return not (CLASS_NAMES | {key_of(target or "class")}).isdisjoint(keys_of(row))


def _has_values(row: Row) -> bool:
    """Whether a row holds numbers after its name. A written NA counts as one."""
    cells = [cell for cell in row[1:_CELLS_JUDGED] if cell]
    return any(cell.lower() in MISSING or is_number(cell) for cell in cells)


def is_number(cell: str) -> bool:
    return any(number_of(cell, mark, grouped=True) is not None for mark in ".,")
