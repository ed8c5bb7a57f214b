"""Names of rows and columns: how they are compared, and how repeats are told apart."""

import re
import string
from collections import Counter
from collections.abc import Sequence, Set
from itertools import compress, count

from featsieve.data.conventions import ID_NAMES

_PUNCTUATION = (string.punctuation + string.whitespace).encode()
_NO_NAME = re.compile(r"|unnamed: [\d.]+|__index_level_\d+__|\.\.\.\d+", re.IGNORECASE)
_ID_ENDING = re.compile(r"[_ .-][Ii][Dd]$|[a-z]I[Dd]$")
_REMARK = re.compile(r"#(?!\s*\d|N/A).*[^?!]", re.DOTALL)
_REPEAT = re.compile(r"(.*)#\d+", re.DOTALL)


def keys_of(names: Sequence[str]) -> list[str]:
    """Each name in lower case, without spaces or punctuation.

    >>> keys_of(["#Sample ID", "sample_id"])
    ['sampleid', 'sampleid']
    """
    joined = "\0".join(names).lower().encode(errors="replace")
    keys = joined.translate(None, _PUNCTUATION).decode().split("\0")
    return keys if len(keys) == len(names) else [key_of(name) for name in names]


def key_of(name: str) -> str:
    return name.lower().encode(errors="replace").translate(None, _PUNCTUATION + b"\0").decode()


def is_unnamed(name: str) -> bool:
    """Whether a name is empty, or what pandas and R write for an empty one."""
    return _NO_NAME.fullmatch(name) is not None


def remarks_among(names: Sequence[str]) -> list[int]:
    """Comments that have as many cells as the rows around them. #7 and #N/A are names."""
    if "#" not in "".join(names):
        return []
    found = [place for place, name in enumerate(names) if _REMARK.fullmatch(name)]
    return found if 2 * len(found) < len(names) else []


def is_id_name(name: str) -> bool:
    return key_of(name) in ID_NAMES or _ID_ENDING.search(name) is not None


def id_named(names: Sequence[str], keys: Sequence[str]) -> list[int]:
    """The places of the names that `is_id_name` accepts, found quickly among very many."""
    likely = [] if ID_NAMES.isdisjoint(keys) else places_in(keys, ID_NAMES)
    if "id\0" in "\0".join([*keys, ""]):
        likely = sorted({*likely, *(place for place, key in enumerate(keys) if key[-2:] == "id")})
    return [place for place in likely if is_id_name(names[place])]


def places_in(names: Sequence[str], wanted: Set[str]) -> list[int]:
    """Without a loop in Python, since there may be millions of names."""
    return list(compress(count(), map(wanted.__contains__, names)))


def told_apart(names: list[str]) -> list[str]:
    """The names, with #2, #3 and so on after each repeat.

    >>> told_apart(["a", "b", "a", "a#2"])
    ['a', 'b', 'a#3', 'a#2']
    """
    taken = set(names)
    if len(taken) == len(names):
        return names
    seen: Counter[str] = Counter()
    unique = []
    for name in names:
        seen[name] += 1
        while seen[name] > 1 and f"{name}#{seen[name]}" in taken:
            seen[name] += 1
        unique.append(name if seen[name] == 1 else f"{name}#{seen[name]}")
    return unique


def repeats(names: list[str]) -> list[str]:
    """The names that `told_apart` gave to repeats."""
    known = set(names)
    marked = (_REPEAT.fullmatch(name) for name in names if "#" in name)
    return [match[0] for match in marked if match and match[1] in known]
