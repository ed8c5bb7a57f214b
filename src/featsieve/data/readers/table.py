"""What every reader returns: a file's cells and what its format says of them, not yet judged."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pyarrow as pa

from featsieve.data.problem import Bools, Floats, Ints
from featsieve.data.readers.cells import (
    MISSING,
    number_of,
    possible_values,
    shows_grouping,
    spell,
    tidy,
)

Sheet = dict[str, list[str]]
"""Columns of text by name, all of one length."""


@dataclass
class Words:
    """The cells that are kept as text: where each is, and its place in the vocabulary."""

    rows: Ints = field(default_factory=lambda: np.empty(0, np.int32))
    columns: Ints = field(default_factory=lambda: np.empty(0, np.int32))
    codes: Ints = field(default_factory=lambda: np.empty(0, np.int32))
    vocabulary: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, rows: Ints, columns: Ints, texts: pa.Array) -> "Words":
        encoded = texts.dictionary_encode()
        codes = np.from_dlpack(encoded.indices).astype(np.int32)
        vocabulary = tidy(encoded.dictionary.to_pylist())
        return cls(rows.astype(np.int32), columns.astype(np.int32), codes, vocabulary)

    @classmethod
    def joined(cls, parts: Sequence["Words"]) -> "Words":
        parts = [cls(), *parts]
        vocabulary: list[str] = []
        codes = []
        for part in parts:
            codes.append(part.codes + len(vocabulary))
            vocabulary += part.vocabulary
        rows = np.concatenate([part.rows for part in parts])
        columns = np.concatenate([part.columns for part in parts])
        return cls(rows, columns, np.concatenate(codes), vocabulary)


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
    first_sample: int | None = None
    """With features in rows, the column at which the samples start."""
    levels: dict[int, list[str]] = field(default_factory=dict)
    sheet: Sheet = field(default_factory=dict)
    """About the samples, in the table's order."""
    annotation: Sheet = field(default_factory=dict)
    """About the features, in the table's order."""
    usual_target: str | None = None
    """The class by the format's custom, if no column is named as one."""
    is_text: Bools = field(default_factory=lambda: np.empty(0, bool))
    """For each of `words`' cells, whether it is neither a number nor missing."""
    is_turned: bool = False
    _texts: dict[int, list[str]] = field(default_factory=dict, init=False)

    def __len__(self) -> int:
        return len(self.values)

    @cached_property
    def lowered_header(self) -> list[str]:
        return list(map(str.lower, self.header))

    def turned(self, row_names: list[str]) -> "Table":
        """The same cells with rows as columns, named `row_names`. Nothing is copied."""
        words = replace(self.words, rows=self.words.columns, columns=self.words.rows)
        return replace(
            self,
            header=row_names,
            row_names=self.header,
            values=self.values.T,
            words=words,
            is_turned=not self.is_turned,
        )

    def place(self, row: int, column: int) -> str:
        """The file and, if it has lines, the cell's."""
        if self.lines is None:
            return self.source
        return f"{self.source}, line {self.lines[column if self.is_turned else row]}"

    def interpret_words(self, missing: Sequence[str], grouped: bool) -> None:
        """Put the words that spell numbers into `values`, and fill in `is_text`."""
        words, extra = self.words, {code.lower() for code in missing}
        numbers = np.full(len(words.vocabulary), np.nan)
        is_text = np.ones(len(words.vocabulary), dtype=bool)
        possible, mark = possible_values(words.vocabulary, extra), self.decimal_mark
        grouped = grouped or any(shows_grouping(words.vocabulary[x], mark) for x in possible)
        for code in possible:
            word = words.vocabulary[code].lower()
            if word in MISSING or word in extra:
                is_text[code] = False
            elif (number := number_of(word, mark, grouped)) is not None:
                numbers[code], is_text[code] = number, False
        self.values[words.rows, words.columns] = numbers[words.codes]
        self.is_text = is_text[words.codes]

    def text_counts(self, rows: Ints | None = None) -> Ints:
        """How many cells of each column hold text, in those rows or in all."""
        counted = self.is_text if rows is None else self.is_text & self._words_in(rows)
        return np.bincount(self.words.columns[counted], minlength=len(self.header))

    def text(self, column: int) -> list[str]:
        """A column as text. Empty cells are empty; "NA" is still "NA"."""
        if column not in self._texts:
            [(codes, names)] = self.distinct([column])
            self._texts[column] = np.array(names, dtype=object)[codes].tolist()
        return self._texts[column]

    def distinct(
        self, columns: Sequence[int], rows: Ints | None = None
    ) -> Iterator[tuple[Ints, list[str]]]:
        """For each column, its cells as places in a list of the texts that occur."""
        words, kept = self.words, slice(None) if rows is None else rows
        is_wanted = np.zeros(len(self.header), dtype=bool)
        is_wanted[list(columns)] = True
        cells = np.flatnonzero(is_wanted[words.columns])
        cells = cells[np.argsort(words.columns[cells], kind="stable")]
        starts, stops = np.searchsorted(words.columns[cells], np.add(columns, [[0], [1]]))
        for column, start, stop in zip(columns, starts, stops, strict=True):
            own = cells[start:stop]
            word_of_row = np.full(len(self), -1)
            word_of_row[words.rows[own]] = words.codes[own]
            yield self._coded(word_of_row[kept], self.values[kept, column])

    def _coded(self, word_of_row: Ints, values: Floats) -> tuple[Ints, list[str]]:
        is_word = word_of_row >= 0
        codes = np.empty(len(values), dtype=np.int64)
        used, codes[is_word] = np.unique(word_of_row[is_word], return_inverse=True)
        numbers, places = np.unique(values[~is_word], return_inverse=True)
        codes[~is_word] = places + len(used)
        vocabulary = self.words.vocabulary
        return codes, [vocabulary[code] for code in used.tolist()] + list(map(spell, numbers))

    def _words_in(self, rows: Ints) -> Bools:
        is_wanted = np.zeros(len(self), dtype=bool)
        is_wanted[rows] = True
        return is_wanted[self.words.rows]


def numbered(prefix: str, count: int) -> list[str]:
    """Names for what a file leaves unnamed, from 1."""
    return [f"{prefix}{number}" for number in range(1, count + 1)]
