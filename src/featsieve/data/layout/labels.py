"""Each sample's class: which column holds it, and what its cells mean."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np

from featsieve.data import limits
from featsieve.data.layout.categories import categorise, coded, is_declared_missing
from featsieve.data.layout.names import CLASS_NAMES, WEAKER_CLASS_NAMES
from featsieve.data.layout.samples import Samples
from featsieve.data.notes import listed, warning
from featsieve.data.options import ReadOptions
from featsieve.data.problem import Ints
from featsieve.data.readers.cells import MISSING, number_of
from featsieve.data.readers.table import Table
from featsieve.errors import InputError, suggest

_FEWEST_IN_CLASS_NA = 5
_MOST_CANDIDATES = 12


@dataclass(frozen=True)
class Labels:
    column: str | None
    y: Ints
    """For every row of the table; -1 where there is no label."""
    classes: list[str]


def find_labels(samples: Samples, options: ReadOptions, are_needed: bool) -> Labels:
    table = samples.table
    column = options.target or _plainly_named_target(table, options)
    cells = None if column is None else samples.column(column)
    if column is None or cells is None:
        if are_needed or options.target:
            raise InputError(_no_target_message(samples, options))
        return Labels(None, np.full(len(table), -1), [])
    cells = [cell if is_kept else "" for cell, is_kept in zip(cells, samples.is_kept, strict=True)]
    table.notes.append(f"The class is '{column}'.")
    # A code such as 0 is meant for the measurements, and must not take class 0 with it.
    missing = [code for code in options.missing if number_of(code) is None]
    declared = [x for x in table.levels if table.lowered_header[x] == column.lower()]
    if declared and column not in table.sheet:
        labels = _declared_labels(table, declared[0], cells, missing)
    else:
        labels = _found_labels(table, column, cells, missing)
    if are_needed:
        _refuse_unless_classes(table, labels)
    return labels


def _plainly_named_target(table: Table, options: ReadOptions) -> str | None:
    taken = {name.lower() for name in (*options.named_columns, *options.ignore)}
    for plain_names in (CLASS_NAMES - taken, WEAKER_CLASS_NAMES - taken):
        names = [name for name in table.sheet if name.lower() in plain_names]
        if not names and not plain_names.isdisjoint(table.lowered_header):
            names = [name for name in table.header if name.lower() in plain_names]
        if len(names) > 1:
            raise InputError(
                f"{table.source} has several columns that could be the class: {listed(names)}. "
                "Name one with --target."
            )
        if names or table.usual_target:
            return names[0] if names else table.usual_target
    return None


def _found_labels(table: Table, column: str, cells: list[str], missing: list[str]) -> Labels:
    codes, texts = coded(cells)
    found = categorise(codes, texts, _missing_labels(table, cells, texts, missing))
    for spellings in found.merged:
        table.notes.append(warning("classes", f"Read {listed(spellings)} as one class."))
    if twins := [x for x, n in Counter(map(str.lower, found.names)).items() if n > 1]:
        names = listed(name for name in found.names if name.lower() in twins)
        table.notes.append(warning("classes", f"{names} differ only in case but are kept apart."))
    return Labels(column, found.codes, found.names)


def _missing_labels(
    table: Table, cells: list[str], texts: list[str], missing: list[str]
) -> list[bool]:
    """Among names, None is a class. So is NA, if it has enough samples to be one."""
    counts = Counter(cell for cell in cells if cell.lower() not in MISSING)
    are_names = any(number_of(text) is None for text in counts)
    enough = min([_FEWEST_IN_CLASS_NA, *counts.values()])
    is_missing = []
    for text in texts:
        is_class = text.lower() == "none" or (text == "NA" and cells.count(text) >= enough)
        is_class = is_class and are_names and not is_declared_missing(text, missing)
        if is_class:
            message = f"'{text}' is read as a class. If it means no label, give --missing {text}."
            table.notes.append(warning("classes", message))
        is_absent = text.lower() in MISSING or is_declared_missing(text, missing)
        is_missing.append(is_absent and not is_class)
    return is_missing


def _declared_labels(table: Table, column: int, cells: list[str], missing: list[str]) -> Labels:
    """An ARFF's classes keep their declared spelling and order. One with no sample is dropped."""
    declared = table.levels[column]
    present = {x for x in set(cells) - {"", "?"} if not is_declared_missing(x, missing)}
    if unknown := sorted(present - set(declared)):
        raise InputError(
            f"{table.place(cells.index(unknown[0]), column)}: the class '{unknown[0]}' is not "
            f"among those declared, {listed(declared)}. Correct it, or declare it."
        )
    classes = [name for name in dict.fromkeys(declared) if name in present]
    y = np.array([classes.index(cell) if cell in present else -1 for cell in cells])
    return Labels(table.header[column], y, classes)


def _refuse_unless_classes(table: Table, labels: Labels) -> None:
    about = f"The target '{labels.column}' of {table.source}"
    n_classes, n_samples = len(labels.classes), int((labels.y >= 0).sum())
    if n_classes < 2:
        held = f"only one class, '{labels.classes[0]}'" if n_classes else "no labels"
        raise InputError(f"{about} has {held}. Two classes or more are needed; see --target.")
    are_numbers = all(number_of(name.replace(",", ".")) is not None for name in labels.classes)
    is_thin = n_classes == n_samples > 2 or n_classes > max(5, n_samples // 2)
    is_thin |= are_numbers and n_classes > max(20, n_samples // 4)
    is_thin |= n_classes > 10 and _has_fractions(labels.classes)
    if is_thin or n_classes > limits.MOST_CLASSES:
        kind = "is continuous" if are_numbers else "does not look like classes"
        raise InputError(
            f"{about} {kind}: it has {n_classes:,} different values in {n_samples:,} samples. "
            f"Group its values into classes (at most {limits.MOST_CLASSES:,}), or name another "
            "column with --target."
        )


def _has_fractions(texts: list[str]) -> bool:
    return any((number_of(text.replace(",", ".")) or 0) % 1 for text in texts)


def _no_target_message(samples: Samples, options: ReadOptions) -> str:
    table, names = samples.table, _likely_columns(samples)
    if options.target:
        hint = suggest(options.target, names, most=_MOST_CANDIDATES)
        problem = f"There is no column '{options.target}' for --target in {table.source}. {hint}"
    else:
        problem = f"No column of {table.source} is named as the class. Name it with --target."
    if not options.samples and not table.sheet:
        problem += " If the classes are in a sample sheet or a CLS file, give it with --samples."
        if (beside := Path(table.source).with_suffix(".cls")).is_file():
            problem += f" Did you mean '{beside}'?"
        is_text_table = table.lines is not None and not table.orientation
        if is_text_table and not table.is_turned and table.header[0] != "column_1":
            problem += " If the first row is data, add --no-header."
        if table.is_turned and not table.orientation:
            problem += " If the rows are samples, add --orientation samples_in_rows."
    if candidates := list(islice(_candidates(samples, names), _MOST_CANDIDATES)):
        problem += f" Columns that could be the class: {'; '.join(candidates)}."
    return problem


def _likely_columns(samples: Samples) -> list[str]:
    """Where a class may be. Beside a sample sheet, or among genes in rows, numbers are features."""
    table, n_columns = samples.table, len(samples.table.header)
    columns = np.flatnonzero(table.text_counts(samples.rows))[:200].tolist()
    if not table.sheet:
        columns = [
            0,
            n_columns - 1,
            *columns,
            *range(0 if table.is_turned else min(n_columns, 200)),
        ]
    return list(filter(None, dict.fromkeys([*table.sheet, *(table.header[x] for x in columns)])))


def _candidates(samples: Samples, names: list[str]) -> Iterator[str]:
    for name in names:
        values = sorted(set(samples.kept(samples.column(name) or [])) - {""})
        is_few = 2 <= len(values) <= max(2, min(30, len(samples.rows) // 2))
        if is_few and not _has_fractions(values):
            yield f"{name} ({listed(values, 4)})"
