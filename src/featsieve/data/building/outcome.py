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
    numbers = {x for x in _parsed(texts) if x is not None}
    if layout.needed or layout.declared_classes or len(numbers) < 0.8 * len(texts):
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


def _parsed(texts: list[str]) -> list[float | None]:
    """With the decimal mark under which the most are numbers."""
    readings = ([number_of(text, mark, grouped=True) for text in texts] for mark in ".,")
    return min(readings, key=lambda numbers: numbers.count(None))


def _numbers(layout: Layout, kind: str) -> Floats:
    cells = layout.rows.of_kept(layout.labels)
    number = dict(zip(cells, _parsed(cells), strict=True)) | {"": np.nan}
    for row, cell in zip(layout.rows.kept.tolist(), cells, strict=True):
        value = number[cell]
        if value is None or is_too_large(np.array(value)):
            fault = "which is no usable number. Correct it, or leave that sample's cell empty"
            if kind == "survival":
                fault += ". A time is a number in any one unit, such as days since diagnosis"
        elif kind == "survival" and value < 0:
            fault = "but a time cannot be negative. Correct it, or leave it out with --ignore"
        else:
            continue
        name, table = layout.design["target"], layout.table
        column = None if name in table.about_rows else table.column_named(name)
        place = layout.options.samples if column is None else table.place(row, column)
        raise InputError(
            f"{place or table.source}: '{name}' of sample '{layout.rows.names[row] or row + 1}' is "
            f"'{cell}', {fault}."
        )
    return np.array([number[cell] for cell in cells], dtype=np.float64)
