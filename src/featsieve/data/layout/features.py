"""Which of a table's columns are features, and which of those are nominal."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import compress

import numpy as np

from featsieve.data.layout import names as known
from featsieve.data.layout.levels import LevelEncoder
from featsieve.data.layout.samples import Samples
from featsieve.data.notes import listed, warning
from featsieve.data.options import ReadOptions
from featsieve.data.problem import Bools, Ints
from featsieve.errors import InputError, suggest

_NOT_FEATURES = known.CLASS_NAMES.union(
    known.GROUP_NAMES, known.BATCH_NAMES, known.REMARK_NAMES, known.COUNTING_SUMMARIES
)
_MOST_LEVELS_OF_ANY_TEXT = 10
_MOST_SUGGESTED = 20_000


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
    if options.ignore:
        is_feature &= ~_is_ignored(samples, names, options, must_exist=not needed)
    is_declared = _is_declared_nominal(samples, names, options, must_exist=not needed)
    is_declared[list(table.levels)] = True
    has_text = table.text_counts(samples.rows) > 0
    columns = np.flatnonzero(is_feature & (is_declared | has_text)).tolist()
    encoder = LevelEncoder(samples, options)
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
    return Features(kept, list(compress(names, is_feature.tolist())), levels)


def _is_feature(
    samples: Samples, options: ReadOptions, target: str | None, needed: Collection[str]
) -> Bools:
    table, header = samples.table, samples.table.header
    is_feature = np.ones(len(header), dtype=bool)
    is_feature[samples.id_columns] = False
    for name in filter(None, {*options.named_columns, target}):
        # A gene may share its name with a column of the sample sheet, in another letter case.
        is_in_sheet = name.lower() in map(str.lower, table.sheet)
        names, name = (header, name) if is_in_sheet else (table.lowered_header, name.lower())
        if name in names:
            is_feature &= [other != name for other in names]
    special = _NOT_FEATURES | {""}
    suspects = [column for column, name in enumerate(table.lowered_header) if name in special]
    if table.is_turned and table.lowered_header[-1] in known.TOTAL_NAMES:
        suspects.append(len(header) - 1)
    left_out = []
    for column in suspects:
        if not header[column]:
            is_feature[column] &= np.isfinite(table.values[:, column]).any()
        elif is_feature[column] and header[column] not in (*options.nominal, *needed):
            is_feature[column] = False
            left_out.append(header[column])
    if left_out:
        table.notes.append(f"By their names, these are not features: {listed(left_out)}.")
    return is_feature


def _is_ignored(
    samples: Samples, names: list[str], options: ReadOptions, must_exist: bool
) -> Bools:
    ignored, table = set(options.ignore), samples.table
    if must_exist and (unknown := sorted(ignored.difference(names, samples.names, table.sheet))):
        raise InputError(
            f"There is no feature or sample '{unknown[0]}' for --ignore in {table.source}. "
            f"{suggest(unknown[0], [*samples.names, *names][:_MOST_SUGGESTED], most=12)}"
        )
    return np.array([name in ignored for name in names])


def _is_declared_nominal(
    samples: Samples, names: list[str], options: ReadOptions, must_exist: bool
) -> Bools:
    if not options.nominal or options.nominal == ("all",):
        return np.full(len(names), bool(options.nominal))
    asked, header = set(options.nominal), samples.table.header
    if must_exist and (unknown := sorted(asked - set(names))):
        raise InputError(
            f"There is no feature '{unknown[0]}' for --nominal in {samples.table.source}. "
            f"{suggest(unknown[0], names[:_MOST_SUGGESTED], most=12)}"
        )
    return np.array([x in asked or y in asked for x, y in zip(names, header, strict=True)])


def _is_free_text(codes: Ints, texts: list[str]) -> bool:
    n_different = len(set(texts) - {""})
    return n_different > max(_MOST_LEVELS_OF_ANY_TEXT, len(codes) // 2)
