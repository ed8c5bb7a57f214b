"""Make levels of a nominal feature's cells, and refuse a stray word among numbers."""

import numpy as np

from featsieve.data.building.categories import categorise, is_declared_missing
from featsieve.data.conventions import UNDETECTED_WORDS
from featsieve.data.layout.roles import Layout
from featsieve.data.notes import listed, warning
from featsieve.data.problem import Bools, Ints
from featsieve.data.readers.cells import MISSING, looks_numeric, number_of
from featsieve.errors import InputError


def encode_nominal(layout: Layout) -> dict[int, list[str]]:
    """Write each nominal feature's level numbers into the table. Returns the levels, by column."""
    table, encoder = layout.table, _LevelEncoder(layout)
    is_declared = _is_declared_nominal(layout)
    has_text = table.text_counts(encoder.rows) > 0
    columns = np.flatnonzero(layout.columns.is_kept & (is_declared | has_text)).tolist()
    levels = {}
    for column, (codes, texts) in zip(columns, table.distinct(columns, encoder.rows), strict=True):
        if not is_declared[column]:
            encoder.refuse_if_numeric(column, codes, texts)
        levels[column] = encoder.encode(column, codes, texts)
    if merged := encoder.merged:
        message = f"Read {listed(merged[0])} as one level ({len(merged)} such sets)."
        table.notes.append(warning("features", message))
    return levels


def _is_declared_nominal(layout: Layout) -> Bools:
    asked, table = set(layout.options.nominal), layout.table
    is_declared = np.full(len(table.header), asked == {"all"})
    if asked - {"all"}:
        pairs = zip(layout.columns.names, table.header, strict=True)
        is_declared[:] = [name in asked or written in asked for name, written in pairs]
    is_declared[list(table.levels)] = True
    return is_declared


class _LevelEncoder:
    """A column's cells come as `codes`: their places in a list of `texts`."""

    def __init__(self, layout: Layout) -> None:
        self.layout, self.options = layout, layout.options
        self.rows = layout.rows.kept
        self.merged: list[list[str]] = []

    def refuse_if_numeric(self, column: int, codes: Ints, texts: list[str]) -> None:
        """A word among numbers is a slip or a code, and never makes the column nominal."""
        table = self.layout.table
        is_number = ~np.isnan(table.values[self.rows, column])
        words = {x for x in texts if x.lower() not in MISSING and not self._is_code(x)}
        if not is_number.any() and 2 * sum(map(looks_numeric, words)) <= len(words):
            return
        words = {x for x in words if x.lower() not in UNDETECTED_WORDS}
        is_word = np.array([text in words for text in texts])[codes] & ~is_number
        place = int(is_word.argmax())
        row, word = int(self.rows[place]), texts[codes[place]]
        raise InputError(
            f"{self.layout.place(row, column)} is {word!r}, which is not a number. "
            f"{self._remedy(row, column, word)}"
        )

    def encode(self, column: int, codes: Ints, texts: list[str]) -> list[str]:
        table = self.layout.table
        if column in table.levels:
            names = table.levels[column]
            codes = self._declared_places(column, codes, texts)[codes]
        else:
            is_none_a_level = any(x.lower() not in MISSING and number_of(x) is None for x in texts)
            missing = MISSING - {"none"} if is_none_a_level else MISSING
            found = categorise(
                codes, texts, [x.lower() in missing or self._is_code(x) for x in texts]
            )
            names, codes = found.names, found.codes
            self.merged += found.merged
        table.values[self.rows, column] = np.where(codes < 0, np.nan, codes)
        return names

    def _declared_places(self, column: int, codes: Ints, texts: list[str]) -> Ints:
        declared = self.layout.table.levels[column]
        place_of = {"?": -1, "": -1} | {name: place for place, name in enumerate(declared)}
        place_of |= {text: -1 for text in texts if self._is_code(text)}
        if unknown := [code for code, text in enumerate(texts) if text not in place_of]:
            row = int(self.rows[(codes == unknown[0]).argmax()])
            raise InputError(
                f"{self.layout.place(row, column)} is {texts[unknown[0]]!r}, which is not among "
                f"its declared levels, {listed(declared)}. Correct it, or declare it."
            )
        return np.array([place_of[text] for text in texts])

    def _is_code(self, text: str) -> bool:
        return is_declared_missing(text, self.options.missing)

    def _remedy(self, row: int, column: int, word: str) -> str:
        table = self.layout.table
        for mark in (table.decimal_mark, ".", ","):
            if number_of(word, mark, grouped=True) is not None:
                name = "point" if mark == "." else "comma"
                return f"If the file's decimal mark is a {name}, say so with --decimal {name}."
        if not np.isfinite(table.values[row]).any():
            return (
                "Nor is anything else of that sample. If it holds units or remarks, remove it or "
                f"give --ignore {self.layout.rows.names[row]!r}."
            )
        return (
            f"Correct it; or give --missing {word!r} if it stands for a missing value, "
            f"--nominal {table.header[column]!r} if the values are categories, or "
            f"--ignore {table.header[column]!r} to leave the feature out."
        )
