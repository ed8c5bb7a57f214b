"""What the first lines of a text table show: its delimiter, header and decimal mark."""

import csv
import re
from collections import Counter
from statistics import median_high

from featsieve.data.layout.names import is_id_name
from featsieve.data.readers.cells import MISSING, number_of, tidy
from featsieve.errors import InputError

DELIMITERS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}
Row = list[str]

_QUOTED = re.compile(r'"[^"]*"')
_CELLS_JUDGED = 200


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


def find_first_row(rows: list[Row]) -> int | None:
    """Where the table starts, below any titles, comments and rows that group the columns."""
    filled = [place for place, row in enumerate(rows) if any(row)]
    plain = [place for place in filled if not rows[place][0].startswith("#")] or filled
    if not plain:
        return None
    width = median_high(extent(rows[place]) for place in plain)
    wide = [place for place in filled if extent(rows[place]) >= width - 1]
    for rank, place in enumerate(wide[:-1]):
        later = [rows[below] for below in wide[rank + 1 : rank + 3]]
        stands_apart = wide[rank + 1] > place + 1 and extent(rows[place]) < width
        if not _is_above_header(rows[place], later, stands_apart):
            return place
    return wide[-1]


def names_columns(first: Row, below: list[Row]) -> bool:
    """Whether the first row is a header. It is data if nothing sets it apart from the others."""
    if not below or not first[0] or len(first) < len(below[0]):
        return True
    for column, cell in enumerate(first):
        is_word = cell.lower() not in MISSING and not _is_number(cell)
        if is_word and not any(row[column : column + 1] == [cell] for row in below):
            return True
    is_counting = first == [str(number) for number in range(len(first))]  # as pandas writes it
    return is_counting or not any(map(_is_number, first))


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


def _is_above_header(row: Row, later: list[Row], stands_apart: bool) -> bool:
    following = later[0]
    heads_values = not _has_values(following) and len(later) > 1 and _has_values(later[1])
    if row[0].startswith("#"):
        # A header may start with #, as NumPy's does, but then it is as wide as the table.
        return heads_values or extent(row) != extent(following)
    if extent(row) == 1:  # a title, unless R wrote a table of one column
        names_ids = not following[0] or is_id_name(following[0].lower())
        return extent(following) > 1 and (
            len(row) > 1 or " " in row[0] or names_ids or stands_apart
        )
    has_more_names = len(set(following) - MISSING) > len(set(row) - MISSING)
    return has_more_names and (heads_values or (stands_apart and not _has_values(following)))


def _has_values(row: Row) -> bool:
    """Whether a row holds numbers after its name. A written NA counts as one."""
    cells = [cell for cell in row[1:_CELLS_JUDGED] if cell]
    return any(cell.lower() in MISSING or _is_number(cell) for cell in cells)


def _is_number(cell: str) -> bool:
    return any(number_of(cell, mark, grouped=True) is not None for mark in ".,")
