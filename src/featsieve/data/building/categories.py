"""Turn cells of text into categories, in an order that does not depend on the file's format."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from featsieve.data.problem import Ints
from featsieve.data.readers.cells import category_key, spell


@dataclass(frozen=True)
class Categories:
    codes: Ints
    """Each cell's place in `names`; -1 if it is missing."""
    names: list[str]
    merged: list[list[str]]
    """Each set of spellings that became one name."""


def categorise(codes: Ints, texts: list[str], is_missing: Sequence[bool]) -> Categories:
    """Cells are `texts[code]`. Numbers are ordered by size, and words after them by spelling.

    >>> found = categorise(np.arange(5), ["10", "Tumor", "2.0", "tumor", ""], [0, 0, 0, 0, 1])
    >>> found.names, found.codes.tolist()
    (['2', '10', 'Tumor'], [1, 2, 0, 2, -1])
    """
    counts = np.bincount(codes, minlength=len(texts))
    spellings: dict[float | str, dict[str, int]] = defaultdict(dict)
    keys = [
        None if absent else category_key(text)
        for text, absent in zip(texts, is_missing, strict=True)
    ]
    for key, text, count in zip(keys, texts, counts.tolist(), strict=True):
        if key is not None and count:
            spellings[key][text] = spellings[key].get(text, 0) + count
    name_of = {
        key: max(sorted(seen), key=seen.__getitem__) if isinstance(key, str) else spell(key)
        for key, seen in spellings.items()
    }
    order = sorted(name_of, key=lambda key: (1, name_of[key]) if isinstance(key, str) else (0, key))
    place_of: dict[float | str | None, int] = {key: place for place, key in enumerate(order)}
    places = np.array([place_of.get(key, -1) for key in keys], dtype=np.int64)
    merged = [sorted(x) for key, x in spellings.items() if isinstance(key, str) and len(x) > 1]
    return Categories(places[codes], [name_of[key] for key in order], merged)


def is_declared_missing(text: str, codes: Sequence[str]) -> bool:
    """Whether `text` is one of the user's codes for a missing value: 100 is 100.0 too."""
    return any(category_key(text) == category_key(code) for code in codes)
