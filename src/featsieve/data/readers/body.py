"""The rows of any text format, read in one pass into one growing matrix."""

import csv
import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from featsieve.data import limits
from featsieve.data.notes import warning
from featsieve.data.problem import Bools
from featsieve.data.readers import scanner
from featsieve.data.readers.cells import number_of
from featsieve.data.readers.source import TextSource
from featsieve.data.readers.table import Table
from featsieve.data.readers.words import WordCollector
from featsieve.errors import InputError

_MOST_REMARKS = 1000
_LONGEST_QUOTED_CHUNKS = 3
# Excel breaks a cell of over 32,767 characters, such as MaxQuant's lists, across lines.
_SPILL = re.compile(r"\d;\d+;\d")


@dataclass(frozen=True)
class RowForm:
    header: list[str]
    delimiter: str
    decimal_mark: str
    stays_text: Bools
    """Columns whose spelling matters even if they hold numbers, such as ids."""
    fewest_cells: int
    may_be_long: bool = False


def read_rows(source: TextSource, form: RowForm, chunks: Iterable[str] | None = None) -> Table:
    """The rest of `source` as a table. `chunks` is that rest, if the format must reword it."""
    body = _Body(source, form)
    unfinished, n_waiting = b"", 0
    for chunk in source.chunks() if chunks is None else chunks:
        text = unfinished + chunk.encode()
        body.reserve_for(text)
        unfinished = body.scan(text)
        n_waiting = n_waiting + 1 if len(unfinished) == len(text) else 0
        if n_waiting == _LONGEST_QUOTED_CHUNKS or body.second_table:
            break
    if unfinished:
        raise InputError(
            f'{source.name}, line {body.line}: a cell opens with " and is never closed. '
            "Close the quote or remove it."
        )
    return body.table()


class _Body:
    def __init__(self, source: TextSource, form: RowForm) -> None:
        self.source, self.form = source, form
        self.line = source.line_number
        self.width = len(form.header)
        self.n_rows = 0
        self.values = np.empty((0, self.width))
        self.lines = np.empty(0, dtype=np.int64)
        self.words = WordCollector()
        self.remarks: list[int] = []
        self.second_table = 0
        """The line at which another table starts, if one does."""

    def reserve_for(self, text: bytes) -> None:
        """Make room for the whole file, as far as its start shows how long it is."""
        if not len(self.values):
            n_lines = np.count_nonzero(np.frombuffer(text, np.uint8) == ord("\n"))
            n_rows = min(int(n_lines), len(text) // max(1, self.form.fewest_cells) + 1)
            expected = int(n_rows / self.source.share_read())
            self._check_size(expected)
            # Memory that is never written costs nothing, so err on the high side.
            self.values = np.empty((expected + expected // 4 + 1, self.width))
            self.lines = np.empty(len(self.values), dtype=np.int64)

    def scan(self, text: bytes) -> bytes:
        """Take in the whole rows of `text`. Returns a last row that is still inside a quote."""
        start = 0
        while True:
            outcome, n_bytes = self._scan_once(np.frombuffer(text, np.uint8, offset=start))
            start += n_bytes
            if outcome == scanner.NO_ROOM:
                self._check_size(self.n_rows + 1)
                self._resize(self.n_rows + self.n_rows // 8 + 1)
            elif outcome == scanner.ODD_ROW:
                end = text.index(b"\n", start) + 1
                self._pass_over_remark(text[start:end].decode().strip(" \n"))
                start = len(text) if self.second_table else end
            else:
                return text[start:]

    def table(self) -> Table:
        self._resize(self.n_rows)
        name, words = self.source.name, self.words.words()
        table = Table(name, self.form.header, self.values, words, self.lines)
        table.decimal_mark = self.form.decimal_mark
        if self.remarks:
            table.notes.append(
                f"Passed over {len(self.remarks)} line(s) of remarks among the rows, the first at "
                f"line {self.remarks[0]}."
            )
        if self.second_table:
            message = f"A second table starts at line {self.second_table}. Only the first is read."
            table.notes.append(warning("layout", message))
        return table

    def _check_size(self, n_rows: int) -> None:
        name = self.source.name
        limits.check_table_size(name, n_rows, self.width, may_be_long=self.form.may_be_long)

    def _scan_once(self, text: np.ndarray) -> tuple[int, int]:
        form, lines = self.form, self.lines[self.n_rows :]
        cells, ends = np.empty((2, len(text) // 2 + 2), dtype=np.int64)
        letters = np.empty(len(text), dtype=np.uint8)
        outcome, n_bytes, n_lines, n_rows, n_words = scanner.scan_rows(
            text,
            ord(form.delimiter),
            ord(form.decimal_mark),
            form.fewest_cells,
            form.stays_text,
            self.values[self.n_rows :],
            lines,
            cells,
            ends,
            letters,
        )
        if n_words:
            buffers = [None, pa.py_buffer(ends), pa.py_buffer(letters)]
            texts = pa.Array.from_buffers(pa.large_string(), n_words, buffers)
            rows, columns = np.divmod(cells[:n_words], self.width)
            self.words.add(rows + self.n_rows, columns, texts)
        lines[:n_rows] += self.line
        self.n_rows += n_rows
        self.line += n_lines
        return outcome, n_bytes

    def _resize(self, n_rows: int) -> None:
        self.values.resize((n_rows, self.width), refcheck=False)  # in place: no second copy
        self.lines.resize(n_rows, refcheck=False)

    def _pass_over_remark(self, line: str) -> None:
        """Skip a comment, a footnote or a second table. Any other odd row is an error."""
        delimiter = self.form.delimiter
        is_blank = not line.strip()
        is_remark = line.startswith(("#", "!", "```")) or (
            delimiter not in line and re.search(r"[^\W\d]\S* \S", line)
        )
        is_remark = is_remark or (
            line.count(delimiter) < 2 < self.width // 2 and _SPILL.search(line)
        )
        if not is_blank and (not is_remark or len(self.remarks) == _MOST_REMARKS):
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            if self._heads_second_table(cells):
                self.second_table = self.line
                return
            raise InputError(
                f"{self.source.name}, line {self.line}: this row has {len(cells):,} cells, and "
                f"the table has {self.width:,} columns. Check that the file is complete, and that "
                f"any cell with {delimiter!r} in it is in quotes."
            )
        if not is_blank and line != "!series_matrix_table_end":
            self.remarks.append(self.line)
        self.line += 1

    def _heads_second_table(self, cells: list[str]) -> bool:
        """Whether an odd row is all words, and stands apart from rows that hold numbers."""
        last = self.n_rows - 1
        is_apart = last >= 0 and self.line > self.lines[last] + 1
        are_words = all(number_of(cell.strip(), self.form.decimal_mark) is None for cell in cells)
        return bool(is_apart and are_words and np.isfinite(self.values[last]).any())
