"""Which of a table's columns are features, and which of those are nominal."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from featsieve.data.layout import names as known
from featsieve.data.layout.categories import categorise, is_declared_missing
from featsieve.data.layout.samples import Samples
from featsieve.data.notes import listed, warning
from featsieve.data.options import ReadOptions
from featsieve.data.problem import Bools, Ints
from featsieve.data.readers.cells import MISSING, looks_numeric, number_of
from featsieve.errors import InputError, suggest

_NOT_FEATURES = known.CLASS_NAMES | known.GROUP_NAMES | known.BATCH_NAMES | known.COUNTING_SUMMARIES
_MOST_LEVELS_OF_ANY_TEXT = 10


@dataclass(frozen=True)
class Features:
    columns: Ints
    names: list[str]
    levels: dict[int, list[str]]
    """By place among the features."""


def find_features(
    samples: Samples, options: ReadOptions, target: str | None, needed: Collection[str]
) -> Features:
    """Also writes each nominal feature's level numbers into the table's values."""
    table = samples.table
    names = table.header
    if "" in names:
        kind = "row" if table.is_turned else "column"
        names = [name or f"{kind}_{place + 1}" for place, name in enumerate(names)]
    names = known.told_apart(names)
    is_feature = _is_feature(samples, options, target, needed)
    is_declared = _is_declared_nominal(samples, names, options, must_exist=not needed)
    is_declared[list(table.levels)] = True
    has_text = table.text_counts(samples.rows) > 0
    columns = np.flatnonzero(is_feature & (is_declared | has_text)).tolist()
    encoder = _Encoder(samples, options)
    levels, free_text = {}, []
    for column, (codes, texts) in zip(columns, table.distinct(columns, encoder.rows), strict=True):
        if not is_declared[column]:
            encoder.refuse_if_numeric(column, codes, texts)
            if names[column] not in needed and _is_free_text(codes, texts):
                free_text.append(column)
                continue
        levels[column] = encoder.encode(column, codes, texts)
    is_feature[free_text] = False
    if free_text:
        message = (
            f"Left out {listed(names[x] for x in free_text)}: text that differs in most samples"
        )
        table.notes.append(warning("features", f"{message}. --nominal keeps such a column."))
    if encoder.merged:
        message = (
            f"Read {listed(encoder.merged[0])} as one level ({len(encoder.merged)} such sets)."
        )
        table.notes.append(warning("features", message))
    if not is_feature.any():
        raise InputError(f"{table.source} has no features: only ids, labels or free text.")
    kept, place_of = np.flatnonzero(is_feature), np.cumsum(is_feature) - 1
    levels = {int(place_of[column]): level_names for column, level_names in levels.items()}
    return Features(kept, [names[column] for column in kept.tolist()], levels)


def _is_feature(
    samples: Samples, options: ReadOptions, target: str | None, needed: Collection[str]
) -> Bools:
    table = samples.table
    given = {name.lower() for name in (*options.named_columns, *options.ignore, target or "")} - {
        ""
    }
    asked_for = {name.lower() for name in options.nominal}
    special = given | (_NOT_FEATURES - asked_for) | known.TOTAL_NAMES | {""}
    last = len(table.header) - 1
    is_feature, unasked = np.ones(len(table.header), dtype=bool), []
    for column in [x for x, name in enumerate(table.lowered_header) if name in special]:
        name = table.lowered_header[column]
        if not name:
            is_feature[column] = any(table.text(column))
        elif name in given:
            is_feature[column] = False
        elif name not in known.TOTAL_NAMES or (table.is_turned and column == last):
            is_feature[column] = table.header[column] in needed
            unasked += [] if is_feature[column] else [table.header[column]]
    is_feature[samples.id_columns] = False
    if unasked:
        table.notes.append(f"By their names, these are not features: {listed(unasked)}.")
    return is_feature


def _is_declared_nominal(
    samples: Samples, names: list[str], options: ReadOptions, must_exist: bool
) -> Bools:
    if not options.nominal or options.nominal == ("all",):
        return np.full(len(names), bool(options.nominal))
    asked, header = set(options.nominal), samples.table.header
    if must_exist and (unknown := sorted(asked - set(names))):
        raise InputError(
            f"There is no feature '{unknown[0]}' for --nominal in {samples.table.source}. "
            f"{suggest(unknown[0], names[:20_000], most=12)}"
        )
    return np.array([x in asked or y in asked for x, y in zip(names, header, strict=True)])


def _is_free_text(codes: Ints, texts: list[str]) -> bool:
    n_different = len(set(texts) - {""})
    return n_different > max(_MOST_LEVELS_OF_ANY_TEXT, len(codes) // 2)


class _Encoder:
    """Makes levels of a column's cells, which come as places in a list of texts."""

    def __init__(self, samples: Samples, options: ReadOptions) -> None:
        self.samples, self.options = samples, options
        self.rows = samples.rows
        self.merged: list[list[str]] = []

    def refuse_if_numeric(self, column: int, codes: Ints, texts: list[str]) -> None:
        """A word among numbers is a slip or a code, and never makes the column nominal."""
        table = self.samples.table
        is_number = ~np.isnan(table.values[self.rows, column])
        words = [x for x in texts if x.lower() not in MISSING and not self._is_code(x)]
        if not is_number.any() and 2 * sum(map(looks_numeric, words)) <= len(words):
            return
        is_word = np.array([text in words for text in texts])[codes] & ~is_number
        place = int(is_word.argmax())
        row, word = int(self.rows[place]), texts[codes[place]]
        raise InputError(
            f"{self.samples.place(row, column)} is {word!r}, which is not a number. "
            f"{self._remedy(row, column, word)}"
        )

    def encode(self, column: int, codes: Ints, texts: list[str]) -> list[str]:
        table = self.samples.table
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
        declared = self.samples.table.levels[column]
        place_of = {"?": -1, "": -1} | {name: place for place, name in enumerate(declared)}
        place_of |= {text: -1 for text in texts if self._is_code(text)}
        if unknown := [code for code, text in enumerate(texts) if text not in place_of]:
            row = int(self.rows[(codes == unknown[0]).argmax()])
            raise InputError(
                f"{self.samples.place(row, column)} is {texts[unknown[0]]!r}, which is not among "
                f"its declared levels, {listed(declared)}. Correct it, or declare it."
            )
        return np.array([place_of[text] for text in texts])

    def _is_code(self, text: str) -> bool:
        return is_declared_missing(text, self.options.missing)

    def _remedy(self, row: int, column: int, word: str) -> str:
        table = self.samples.table
        for mark, name in [(table.decimal_mark, ""), (".", "point"), (",", "comma")]:
            if number_of(word, mark, grouped=True) is not None:
                name = name or ("point" if mark == "." else "comma")
                return f"If the file's decimal mark is a {name}, say so with --decimal {name}."
        if not np.isfinite(table.values[row]).any():
            return (
                "Nor is anything else of that sample. If it holds units or remarks, remove it or "
                f"give --ignore {self.samples.names[row]!r}."
            )
        return (
            f"Correct it; or give --missing {word!r} if it stands for a missing value, "
            f"--nominal {table.header[column]!r} if the values are categories, or "
            f"--ignore {table.header[column]!r} to leave the feature out."
        )
