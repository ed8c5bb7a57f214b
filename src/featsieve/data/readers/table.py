"""What every reader returns: a file's cells and what its format says of them, not yet judged."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pyarrow as pa

from featsieve.data.conventions import UNDETECTED_WORDS
from featsieve.data.layout.names import key_of, keys_of, places_in
from featsieve.data.problem import Bools, Floats, Ints
from featsieve.data.readers.cells import (
    MISSING,
    number_of,
    possible_values,
    shows_grouping,
    spell,
)
from featsieve.data.readers.words import WordCollector, Words, coded, numbered_by_appearance
from featsieve.runtime.threads import blocks

_BLOCK_CELLS = 1 << 22

Sheet = dict[str, list[str]]
"""Columns of text by name, all of one length."""


@dataclass
class Table:
    source: str
    """The file, as messages name it."""
    header: list[str]
    values: Floats
    """Rows by columns, writable and contiguous either way. NaN where a cell is not a number."""
    words: Words = field(default_factory=Words)
    lines: Ints | None = None
    """Each row's line in the file."""
    decimal_mark: str = "."
    notes: list[str] = field(default_factory=list)
    # The rest is what only some formats can state.
    orientation: str | None = None
    row_names: list[str] | None = None
    label_columns: list[int] = field(default_factory=list)
    """Columns that name or describe the rows, and so hold no measurements."""
    is_matrix: bool = False
    """Whether all the other columns hold measurements."""
    about_rows: Sheet = field(default_factory=dict)
    about_columns: Sheet = field(default_factory=dict)
    """Text from outside the cells, such as rows above the header. Each has a cell a column."""
    levels: dict[int, list[str]] = field(default_factory=dict)
    usual_target: str | None = None
    """The class by the format's custom, if no column is named as one."""
    quantity: str | None = None
    """Which of several quantities, layers or assays the values are."""
    is_text: Bools = field(default_factory=lambda: np.empty(0, bool))
    """For each of `words`' cells, whether it is neither a number nor missing."""
    undetected: list[int] = field(default_factory=list)
    """The places in the vocabulary of words such as Undetermined, unless they are missing."""
    is_turned: bool = False
    _texts: dict[int, list[str]] = field(default_factory=dict, init=False)
    _places: dict[str, list[int]] = field(default_factory=dict, init=False)
    _codes: dict[int, tuple[Ints, list[str]]] = field(default_factory=dict, init=False)

    def __len__(self) -> int:
        return len(self.values)

    @cached_property
    def keys(self) -> list[str]:
        return keys_of(self.header)

    @cached_property
    def _key_set(self) -> frozenset[str]:
        return frozenset(self.keys)

    def columns_keyed(self, keys: Iterable[str]) -> list[int]:
        found = self._key_set.intersection(keys)
        for key in found - self._places.keys():
            self._places[key] = places_in(self.keys, {key})
        return sorted(column for key in found for column in self._places[key])

    def column_named(self, name: str | None) -> int | None:
        """The column of exactly that name; failing that, in any letter case."""
        alike = [] if name is None else self.columns_keyed([key_of(name)])
        same = [x for x in alike if self.header[x].lower() == (name or "").lower()]
        return min(same, key=lambda column: self.header[column] != name, default=None)

    def turned(self, row_names: list[str]) -> "Table":
        """The same cells with rows as columns, named `row_names`. Nothing is copied."""
        turned = replace(
            self,
            header=row_names,
            row_names=self.header,
            values=self.values.T,
            words=replace(self.words, rows=self.words.columns, columns=self.words.rows),
            label_columns=[],
            about_rows=self.about_columns,
            about_columns=self.about_rows,
            levels={},
            is_turned=not self.is_turned,
        )
        turned._transposed = self
        return turned

    def place(self, row: int, column: int) -> str:
        """The file and, if it has lines, the cell's."""
        if self.lines is None:
            return self.source
        return f"{self.source}, line {self.lines[column if self.is_turned else row]}"

    def interpret_words(self, missing: Sequence[str], grouped: bool) -> None:
        """Put the words that spell numbers into `values`, and fill in `is_text`."""
        words, extra = self.words, set(map(str.lower, missing))
        numbers = np.full(len(words.vocabulary), np.nan)
        is_text = np.ones(len(words.vocabulary), dtype=bool)
        possible, mark = (
            possible_values(words.vocabulary, extra | UNDETECTED_WORDS),
            self.decimal_mark,
        )
        grouped = grouped or any(shows_grouping(words.vocabulary[x], mark) for x in possible)
        for code in possible:
            word = words.vocabulary[code].lower()
            if word in MISSING or word in extra:
                is_text[code] = False
            elif word in UNDETECTED_WORDS:
                is_text[code] = False
                self.undetected.append(code)
            elif (number := number_of(word, mark, grouped)) is not None:
                numbers[code], is_text[code] = number, False
        cells = np.flatnonzero((~np.isnan(numbers))[words.codes])
        self.values[words.rows[cells], words.columns[cells]] = numbers[words.codes[cells]]
        self.is_text = is_text[words.codes]

    def text_counts(self, rows: Ints | None = None) -> Ints:
        """How many cells of each column hold text, in those rows or in all."""
        if rows is None or len(rows) == len(self):
            return self._text_counts
        return self._count_by_column(self.is_text & self._words_in(rows))

    @cached_property
    def _text_counts(self) -> Ints:
        return self._count_by_column(self.is_text)

    def _count_by_column(self, is_counted: Bools) -> Ints:
        counts = np.zeros(len(self.header), dtype=np.int64)
        for cells in blocks(len(is_counted), _BLOCK_CELLS):
            counts += np.bincount(
                self.words.columns[cells][is_counted[cells]], minlength=len(counts)
            )
        return counts

    @cached_property
    def text_columns(self) -> list[int]:
        """Those in which most cells hold text."""
        return np.flatnonzero(2 * self.text_counts() > len(self)).tolist()

    def text(self, column: int) -> list[str]:
        """A column as text. Empty cells are empty; "NA" is still "NA"."""
        if column not in self._texts:
            codes, names = self.coded_column(column)
            is_in_order = np.array_equal(codes, np.arange(len(names)))
            self._texts[column] = names if is_in_order else [names[x] for x in codes.tolist()]
        return self._texts[column]

    def row_text(self, row: int) -> list[str]:
        return self._transposed.text(row)

    def text_counts_by_row(self) -> Ints:
        return self._transposed.text_counts()

    @cached_property
    def _transposed(self) -> "Table":
        return self.turned([""] * len(self))

    def coded_column(self, column: int) -> tuple[Ints, list[str]]:
        if column not in self._codes:
            [self._codes[column]] = self.distinct([column])
        return self._codes[column]

    def distinct(
        self, columns: Sequence[int], rows: Ints | None = None
    ) -> Iterator[tuple[Ints, list[str]]]:
        """For each column, its cells as places in a list of the texts that occur."""
        words, kept = self.words, slice(None) if rows is None else rows
        is_wanted = np.zeros(len(self.header), dtype=bool)
        is_wanted[list(columns)] = True
        cells = np.flatnonzero(is_wanted[words.columns])
        starts, stops = [0], [len(cells)]
        if len(columns) != 1:
            cells = cells[np.argsort(words.columns[cells], kind="stable")]
            bounds = np.searchsorted(words.columns[cells], np.add(columns, [[0], [1]]))
            starts, stops = bounds.tolist()
        for column, start, stop in zip(columns, starts, stops, strict=True):
            own = cells[start:stop]
            word_of_row = np.full(len(self), -1, np.int32)
            word_of_row[words.rows[own]] = words.codes[own]
            yield self._coded(word_of_row[kept], self.values[kept, column])

    def _coded(self, word_of_row: Ints, values: Floats) -> tuple[Ints, list[str]]:
        is_word = word_of_row >= 0
        codes = np.empty(len(values), dtype=np.int32)
        used, codes[is_word] = numbered_by_appearance(word_of_row[is_word])
        numbers, places = numbered_by_appearance(values[~is_word])
        codes[~is_word] = places + len(used)
        texts = [*map(self.words.vocabulary.__getitem__, used.tolist()), *map(spell, numbers)]
        if not len(used) or not len(numbers):
            return codes, texts
        same, texts = coded(texts)  # a cell may be empty either as a word or as a number
        return same[codes], texts

    def _words_in(self, rows: Ints) -> Bools:
        is_wanted = np.zeros(len(self), dtype=bool)
        is_wanted[rows] = True
        return is_wanted[self.words.rows]


def table_of_texts(source: str, columns: Sheet) -> Table:
    words = WordCollector()
    for place, cells in enumerate(columns.values()):
        words.add_column(place, pa.array(cells, pa.large_string()))
    n_rows = max(map(len, columns.values()), default=0)
    return Table(source, list(columns), np.full((n_rows, len(columns)), np.nan), words.words())


def numbered(prefix: str, count: int) -> list[str]:
    """Names for what a file leaves unnamed, from 1."""
    return [f"{prefix}{number}" for number in range(1, count + 1)]
