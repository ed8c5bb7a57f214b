"""Turn the target's cells into classes."""

from collections import Counter

import numpy as np

from featsieve.data import limits
from featsieve.data.building.categories import categorise
from featsieve.data.layout.roles import Layout
from featsieve.data.notes import listed, warning
from featsieve.data.problem import Ints
from featsieve.data.readers.cells import are_any_fractions, number_of
from featsieve.data.readers.words import coded
from featsieve.errors import InputError


def classes_of(layout: Layout) -> tuple[Ints, list[str]]:
    """Each sample's class as a place among the classes, or -1 if it has none."""
    labels = layout.rows.of_kept(layout.labels)
    y, classes = (_declared if layout.declared_classes else _found)(layout, labels)
    if not layout.needed:
        _refuse_unless_classes(layout, classes, len(y))
    return y.astype(np.int64), classes


def are_too_many(texts: list[str], n_samples: int, are_numbers: bool) -> bool:
    """Whether those distinct labels are too many for classes."""
    n_classes = len(texts)
    is_thin = n_classes == n_samples > 2 or n_classes > max(5, n_samples // 2)
    is_thin |= are_numbers and n_classes > max(20, n_samples // 4)
    return is_thin or (n_classes > 10 and are_any_fractions(texts))


def _found(layout: Layout, labels: list[str]) -> tuple[Ints, list[str]]:
    notes, (codes, texts) = layout.table.notes, coded(labels)
    found = categorise(codes, texts, [not text for text in texts])
    for spellings in found.merged:
        notes.append(warning("classes", f"Read {listed(spellings)} as one class."))
    if twins := [x for x, n in Counter(map(str.lower, found.names)).items() if n > 1]:
        names = listed(name for name in found.names if name.lower() in twins)
        notes.append(warning("classes", f"{names} differ only in case but are kept apart."))
    return found.codes, found.names


def _declared(layout: Layout, labels: list[str]) -> tuple[Ints, list[str]]:
    """An ARFF's classes keep their declared spelling and order. One with no sample is dropped."""
    declared, present = layout.declared_classes, set(labels) - {""}
    if unknown := sorted(present - set(declared)):
        raise InputError(
            f"{layout.table.place(layout.labels.index(unknown[0]), 0)}: the class '{unknown[0]}' "
            f"is not among those declared, {listed(declared)}. Correct it, or declare it."
        )
    classes = [name for name in dict.fromkeys(declared) if name in present]
    return np.array([classes.index(label) if label else -1 for label in labels]), classes


def _refuse_unless_classes(layout: Layout, classes: list[str], n_samples: int) -> None:
    about = f"The target '{layout.design['target']}' of {layout.table.source}"
    if (n_classes := len(classes)) < 2:
        raise InputError(
            f"{about} has only one class, '{classes[0]}'. Two classes or more are needed; see "
            "--target."
        )
    are_numbers = all(number_of(name.replace(",", ".")) is not None for name in classes)
    # The user's word settles numbers that could be either, while each class can have two samples.
    is_settled = layout.options.outcome == "classes" and 2 * n_classes <= n_samples
    if n_classes > limits.MOST_CLASSES or (
        not is_settled and are_too_many(classes, n_samples, are_numbers)
    ):
        kind = "is continuous" if are_numbers else "does not look like classes"
        remedy = "Give --outcome continuous, group" if are_numbers else "Group"
        raise InputError(
            f"{about} {kind}: it has {n_classes:,} different values in {n_samples:,} samples. "
            f"{remedy} its values into classes (at most {limits.MOST_CLASSES:,}), or name another "
            "column with --target."
        )
