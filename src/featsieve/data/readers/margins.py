"""Rows above the header that say something of each column, such as its class or its symbol."""

from dataclasses import dataclass
from itertools import accumulate, compress, count, islice

from featsieve.data.layout.names import told_apart
from featsieve.data.readers.head import Row, extent, is_number
from featsieve.data.readers.table import Sheet

HEADING = "heading_"
_MOST_ROWS, _CELLS_JUDGED = 60, 200


@dataclass(frozen=True)
class SteppedHead:
    """A head in two parts: upper rows name the right columns, and the last row the left ones."""

    last_row: int
    header: Row
    n_left: int
    margins: Sheet


def margins_of(rows: list[Row], width: int, n_left: int = 1) -> Sheet:
    """The rows that have a name in their first `n_left` cells, and cells for most columns after."""
    named = [(next(filter(None, row[:n_left]), ""), row[n_left:width]) for row in rows]
    full = [
        (name, cells)
        for name, cells in named
        if name and name[0] != "#" and 4 * sum(map(bool, cells)) > 3 * (width - n_left) > 3
    ]
    names = told_apart([name for name, _ in full])
    padded = ([""] * n_left + cells + [""] * (width - n_left - len(cells)) for _, cells in full)
    return dict(zip(names, padded, strict=True))


def headings_of(rows: list[Row], width: int) -> Sheet:
    """The rows without a name that group the columns. Each cell spans up to the next."""
    headings = [(row + [""] * width)[:width] for row in rows if any(row[:width]) and not row[0]]
    return {
        f"{HEADING}{number}": list(accumulate(cells, _spanned))
        for number, cells in enumerate(headings, 1)
    }


def _spanned(last: str, cell: str) -> str:
    return cell or last


def find_stepped_head(rows: list[Row]) -> SteppedHead | None:
    """The layout of NanoString, SomaScan, Metabolon and MS-DIAL."""
    width = max(map(extent, rows), default=0)
    filled = [place for place, row in enumerate(rows) if any(row) and row[0][:1] != "#"]
    first = next((place for place in filled if 2 * extent(rows[place]) > width), None)
    if first is None or len(cells := list(islice(compress(count(), rows[first]), 3))) < 3:
        return None
    n_left = cells[1]
    if n_left < 2 or rows[first][cells[0]] in rows[first][n_left:]:
        return None
    below = [place for place in filled if place >= first][:_MOST_ROWS]
    last = next((x for x in below if sum(map(bool, rows[x][:n_left])) > 1), None)
    if last is None or any(map(is_number, rows[last][:_CELLS_JUDGED])):
        return None  # data, below a header that leaves a column unnamed
    data = [row for row in rows[last + 1 :] if len(row) > n_left]
    if 2 * sum(is_number(row[n_left]) or is_number(row[-1]) for row in data) <= len(data):
        return None  # without numbers, nothing tells a second header from the data
    if cells[0] == n_left - 1 and 2 * sum(is_number(row[cells[0]]) for row in data) > len(data):
        return None  # what seemed the row's name is above the first sample
    left, right = rows[last][:n_left], rows[last][n_left:width]
    margins = margins_of(rows[first:last], width, n_left)
    has_names = 2 * len(set(right) - {""}) > width - n_left
    if len(margins) < (1 if has_names and cells[0] > 1 else 2):
        return None  # a header with an empty corner, as pandas and R write it
    if not has_names:
        # The last row does not name the right columns, so the most telling upper row does.
        margins |= margins_of([[left[-1], *[""] * (n_left - 1), *right]], width, n_left)
        best = max(margins, key=lambda name: (len(set(margins[name])), "sample" in name.lower()))
        right = margins[best][n_left:]
    header = left + [""] * (n_left - len(left)) + right
    return SteppedHead(last, header, n_left, margins)
