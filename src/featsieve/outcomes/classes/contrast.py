"""Which classes are compared, and which of two is the case."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from featsieve.data.dataset import Dataset
from featsieve.data.notes import listed
from featsieve.errors import InputError, suggest

REST = "rest"
# The first pattern that only one of two classes matches settles which is the reference.
_REFERENCES = [
    r"healthy|controls?|ctrls?|ctl|ctr|con|hc|nc|cn|normals?|unaffected|reference|placebo|sham|mock",
    r"^non.*|no|not|none|without|neg|negative|false|absent|free|untreated|vehicle|dmso|baseline",
    r"wt|wild|wildtype|benign|adjacent|stable|alive|mild|low|good|before|pre|rest|others?",
]
_CASES = r"cases?|patients?|diseased?|affected|ill|sick|tumou?rs?|cancer|malignant|pos|positive|yes"


def usual_positive(classes: Sequence[str]) -> str:
    """Of two classes, the one that is not a control or the like. Failing that, the second.

    Examples
    --------
    >>> [usual_positive(x) for x in (["AD", "control"], ["ER+", "ER-"], ["ALL", "AML"])]
    ['AD', 'ER+', 'AML']
    """
    words = [re.findall(r"[a-z]+", re.sub(r"-$", " neg", name.lower())) for name in classes]
    for pattern in (*_REFERENCES, _CASES):
        first, second = (any(re.fullmatch(pattern, word) for word in own) for own in words)
        if first != second:
            return classes[int(second if pattern == _CASES else first)]
    return classes[1]


def contrasted(dataset: Dataset, entries: Sequence[str], positive: str | None) -> Dataset:
    """Only the classes of `entries`, each of which is a class, `A+B`, `NAME=A+B` or `rest`.

    Among more than two, a `positive` class is set against the rest.
    """
    if entries:
        dataset = _merged(dataset, dict(_parsed(entry, dataset.classes) for entry in entries))
    if positive is not None:
        case = class_named(positive, dataset.classes, "positive")
        if len(dataset.classes) > 2:
            dataset = _merged(dataset, {f"not {case}": [], case: [case]})
    return dataset


def class_named(name: str, classes: Sequence[str], option: str) -> str:
    found = [each for each in classes if each == name]
    found += [each for each in classes if each.casefold() == name.casefold()]
    if not found:
        raise InputError(f"There is no class '{name}' for --{option}. {suggest(name, classes)}")
    return found[0]


def _parsed(entry: str, classes: list[str]) -> tuple[str, list[str]]:
    """The new class's name, and its members; none if it takes the rest."""
    name, _, members = entry.partition("=") if entry not in classes else (entry, "", "")
    name, text = name.strip(), (members or name).strip()
    if text == REST and text not in classes:
        return name, []
    # A name may end in a plus sign of its own, as ER+ does.
    parts = [text] if text in classes else re.split(r"\+(?!\+|$)", text)
    found = [class_named(part.strip(), classes, "classes") for part in parts]
    return found[0] if len(found) == 1 and not members else name, found


def _merged(dataset: Dataset, members: dict[str, list[str]]) -> Dataset:
    named = [old for olds in members.values() for old in olds]
    if twice := [old for old in named if named.count(old) > 1]:
        raise InputError(f"--classes names '{twice[0]}' twice. Give each class to one entry.")
    rest = [old for old in dataset.classes if old not in named]
    members = {new: olds or rest for new, olds in members.items() if olds or rest}
    if len(members) < 2:
        raise InputError(
            f"--classes leaves only {listed(members)}. Name two or more, as in A,B or A,{REST}."
        )
    class_of = {old: new for new, olds in members.items() for old in olds}
    classes = list(members)
    y = np.array([classes.index(class_of[x]) if x in class_of else -1 for x in dataset.classes])
    earlier = dataset.merged or {old: old for old in dataset.classes}
    merged = {old: class_of[new] for old, new in earlier.items() if new in class_of}
    dataset = replace(dataset, y=y[dataset.y], classes=classes, merged=merged)
    return dataset.subset(np.flatnonzero(dataset.y >= 0), "in a class that is not compared")
