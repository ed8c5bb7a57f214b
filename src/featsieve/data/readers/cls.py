"""The CLS file of GenePattern and GSEA: each sample's class, in the order of the data's."""

import re

from featsieve.data.notes import listed
from featsieve.data.readers.source import TextSource
from featsieve.errors import InputError


def read_cls(source: TextSource, naming: str | None) -> list[str]:
    lines = [line.strip() for line in iter(source.line, "") if line.strip()]
    if lines and lines[0].lower().startswith("#numeric"):
        raise InputError(f"{source.name} holds a continuous target, and classes are needed.")
    if len(lines) < 3 or not re.match(r"\d+\s+\d+(\s|$)", lines[0]) or lines[1][0] != "#":
        raise InputError(
            f"{source.name} is not a CLS file, which has three lines: the counts of samples and "
            "classes, # and the class names, and each sample's class."
        )
    n_samples, n_classes = map(int, lines[0].split()[:2])
    names = _cells(source, [lines[1][1:]], n_classes, "classes")
    labels = _cells(source, lines[2:], n_samples, "labels")
    used = list(dict.fromkeys(labels))
    if set(used) <= set(names):
        return labels
    readings = {}
    if all(label.isdecimal() for label in used):
        first = int(max(map(int, used)) == n_classes)  # some count from 1
        if all(0 <= int(label) - first < n_classes for label in used):
            readings["by_number"] = {label: names[int(label) - first] for label in used}
    if len(used) == n_classes:
        readings["by_appearance"] = dict(zip(used, names, strict=True))
    if not readings:
        raise InputError(f"{source.name} names {n_classes} classes but uses {len(used)} labels.")
    name_of, *others = [readings[naming]] if naming in readings else readings.values()
    if others and others[0] != name_of:
        label = next(label for label in used if name_of[label] != others[0][label])
        raise InputError(
            f"In {source.name}, the label {label} is '{name_of[label]}' as GenePattern reads it, "
            f"and '{others[0][label]}' as GSEA does. Say which with --cls by_number or "
            "--cls by_appearance."
        )
    return [name_of[label] for label in labels]


def _cells(source: TextSource, lines: list[str], count: int, kind: str) -> list[str]:
    """Names that are parted by tabs may hold spaces."""
    for delimiter in (None, "\t"):
        cells = [x.strip() for line in lines for x in line.split(delimiter) if x.strip()]
        if len(cells) == count:
            return cells
    cells = " ".join(lines).split()
    raise InputError(
        f"{source.name} promises {count} {kind} on line 1 but holds {len(cells)}: "
        f"{listed(cells, 4)}. Correct that line, or put tabs between names that hold spaces."
    )
