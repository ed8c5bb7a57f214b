"""Turn the outcome's cells into `y`: classes, amounts or survival times."""

import numpy as np

from featsieve.data.building.classes import are_too_many, classes_of
from featsieve.data.building.events import events_of
from featsieve.data.conventions import CLASS_NAMES, WEAKER_CLASS_NAMES
from featsieve.data.labels import Labels, refuse_unusable, survival_labels
from featsieve.data.layout.names import key_of
from featsieve.data.layout.roles import Layout
from featsieve.data.limits import is_too_large
from featsieve.data.problem import Floats
from featsieve.data.readers.cells import number_of
from featsieve.errors import InputError

_MOST_PLAIN_CLASSES = 5
_NEUTRAL_NAMES = {"target", "y", "outcome", "phenotype"}


def outcome_of(layout: Layout) -> tuple[Labels, list[str]]:
    """The labels, and the classes if there are any."""
    kind = "survival" if "event" in layout.design else layout.options.outcome or _kind(layout)
    if kind == "classes":
        return classes_of(layout)
    y = _numbers(layout, kind)
    layout.settled["outcome"] = kind
    if kind == "continuous" and "target" in layout.design:
        layout.settled["target"] = layout.design["target"]
    if kind == "survival":
        name = layout.design.get("event")
        y = survival_labels(events_of(layout, ~np.isnan(y)) if name else False, y)
        if name:
            layout.settled |= {
                "time": layout.design["target"],
                "event": layout.options.event or name,
            }
    if not layout.needed:
        refuse_unusable(y, f"'{layout.design['target']}' of {layout.table.source}")
    return y, []


def _kind(layout: Layout) -> str:
    """Numbers are classes if they are few, or are codes in a column that is named as the class."""
    texts = sorted(set(layout.rows.of_kept(layout.labels)) - {""})
    if layout.needed or layout.declared_classes or len(texts) <= _MOST_PLAIN_CLASSES:
        return "classes"
    numbers = {x for x in _parsed(layout) if x is not None}
    if len(numbers) < 0.8 * len(texts):
        return "classes"
    name, n_samples = layout.design["target"], len(layout.rows.kept)
    if key_of(name) in (CLASS_NAMES | WEAKER_CLASS_NAMES) - _NEUTRAL_NAMES:
        return "classes"
    if are_too_many(texts, n_samples, are_numbers=True):
        layout.table.notes.append(f"'{name}' has many different numbers, so it is an amount.")
        return "continuous"
    are_codes = numbers <= set(range(len(numbers) + 1)) and key_of(name) in _NEUTRAL_NAMES
    if len(numbers) <= _MOST_PLAIN_CLASSES or are_codes:
        return "classes"
    raise InputError(
        f"The target '{name}' of {layout.table.source} has {len(numbers)} different numbers, from "
        f"{min(numbers):g} to {max(numbers):g}, which could be classes or amounts. Say which with "
        "--outcome classes or --outcome continuous."
    )


def _parsed(layout: Layout) -> list[float | None]:
    """Each kept row's number: NaN for a gap, and None for a word."""
    cells, column = layout.rows.of_kept(layout.labels), layout.target_column
    if column is None:
        mark, read = _mark_of(layout, set(cells)), np.full(len(cells), np.nan)
    else:
        mark, read = layout.table.decimal_mark, layout.table.values[layout.rows.kept, column]
    return [
        np.nan if not cell else number_of(cell, mark, True) if np.isnan(value) else float(value)
        for cell, value in zip(cells, read, strict=True)
    ]


def _mark_of(layout: Layout, texts: set[str]) -> str:
    """The decimal mark of a sample sheet's column: that under which the most cells are numbers."""
    by_point, by_comma = (sum(number_of(x, mark, True) is not None for x in texts) for mark in ".,")
    unclear = sorted(x for x in texts if "," in x and number_of(x, ".", True) is not None)
    if by_point != by_comma or not unclear:
        return "," if by_comma > by_point else "."
    if not layout.options.decimal:
        raise InputError(
            f"The column '{layout.design['target']}' has numbers such as '{unclear[0]}', whose "
            "comma may be a decimal mark or may separate thousands. Name the decimal mark with "
            "--decimal point or --decimal comma."
        )
    return "," if layout.options.decimal == "comma" else "."


def _numbers(layout: Layout, kind: str) -> Floats:
    numbers = _parsed(layout)
    for row, value in zip(layout.rows.kept.tolist(), numbers, strict=True):
        if value is None or is_too_large(np.array(value)):
            fault = "which is no usable number. Correct it, or leave that sample's cell empty"
            if kind == "survival":
                fault += ". A time is a number in any one unit, such as days since diagnosis"
        elif kind == "survival" and value < 0:
            fault = "but a time cannot be negative. Correct it, or leave it out with --ignore"
        else:
            continue
        name, table, column = layout.design["target"], layout.table, layout.target_column
        place = layout.options.samples if column is None else table.place(row, column)
        raise InputError(
            f"{place or table.source}: '{name}' of sample '{layout.rows.names[row] or row + 1}' is "
            f"'{layout.labels[row]}', {fault}."
        )
    return np.array(numbers, dtype=np.float64)
