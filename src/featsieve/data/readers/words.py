"""Cells of text, held as numbers into a list of the texts that occur."""

from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np
import pyarrow as pa

from featsieve.data.problem import Ints
from featsieve.data.readers.cells import tidy

Cell = TypeVar("Cell")


@dataclass
class Words:
    """The cells that are kept as text: where each is, and its place in the vocabulary."""

    rows: Ints = field(default_factory=lambda: np.empty(0, np.int32))
    columns: Ints = field(default_factory=lambda: np.empty(0, np.int32))
    codes: Ints = field(default_factory=lambda: np.empty(0, np.int32))
    vocabulary: list[str] = field(default_factory=list)
    """Without repeats."""


class WordCollector:
    """Gathers `Words` piece by piece. Only the different texts ever become Python strings."""

    def __init__(self) -> None:
        self._rows: list[Ints] = []
        self._columns: list[Ints] = []
        self._codes: list[Ints] = []
        self._texts: list[pa.Array] = []

    def add(self, rows: Ints, columns: Ints, texts: pa.Array) -> None:
        encoded = texts.dictionary_encode()
        self._rows.append(rows.astype(np.int32))
        self._columns.append(columns.astype(np.int32))
        self._codes.append(np.from_dlpack(encoded.indices).astype(np.int32))
        self._texts.append(encoded.dictionary)

    def add_column(self, column: int, cells: pa.Array) -> None:
        rows = np.flatnonzero(cells.is_valid().to_numpy(zero_copy_only=False))
        self.add(rows, np.full(len(rows), column, np.int32), cells.drop_null())

    def words(self) -> Words:
        if not self._texts:
            return Words()
        encoded = pa.concat_arrays(self._texts).dictionary_encode()
        places = np.from_dlpack(encoded.indices)
        for codes, texts in zip(self._codes, self._texts, strict=True):
            codes[:], places = places[codes], places[len(texts) :]
        self._texts.clear()
        cells = []
        for pieces in (self._rows, self._columns, self._codes):
            cells.append(np.concatenate(pieces))
            pieces.clear()
        rows, columns, codes = cells
        written = encoded.dictionary.to_pylist()
        if (vocabulary := tidy(written)) != written:  # "a" and "a " have become one
            same, vocabulary = coded(vocabulary)
            codes = same.astype(np.int32)[codes]
        return Words(rows, columns, codes, vocabulary)


def numbered_by_appearance(values: np.ndarray) -> tuple[np.ndarray, Ints]:
    """The different numbers, and each one's place among them, in time linear in their count."""
    if not len(values):
        return values, np.empty(0, np.int32)
    values = np.ascontiguousarray(values)
    kind = pa.from_numpy_dtype(values.dtype)
    array = pa.Array.from_buffers(kind, len(values), [None, pa.py_buffer(values)])
    encoded = array.dictionary_encode()
    return np.from_dlpack(encoded.dictionary), np.from_dlpack(encoded.indices).view(np.int32)


def coded(cells: list[Cell]) -> tuple[Ints, list[Cell]]:
    """Cells as places in a list of the texts that occur."""
    place_of: dict[Cell, int] = {}
    codes = np.array([place_of.setdefault(cell, len(place_of)) for cell in cells], dtype=np.int64)
    return codes, list(place_of)
