"""Features' names as people read them: symbols where they are known, and short but distinct."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from featsieve.data.conventions import SYMBOL_COLUMNS
from featsieve.data.layout.names import keys_of

_NO_SYMBOL = frozenset(
    {"", "-", "--", "---", ".", "?", "na", "nan", "n/a", "null", "none", "unknown"}
)
_LINEAGE = re.compile(r"[|;].*__|__.*[|;]|(?:[|;].*){3}")
_CUT = "\N{HORIZONTAL ELLIPSIS}"


def display_names(names: Sequence[str], annotation: Mapping[str, Sequence[str]]) -> list[str]:
    """Each feature's symbol, else its name. A symbol that repeats has the name beside it.

    >>> display_names(["p1", "p2", "p3", "p4"], {"Gene Symbol": ["MYC", "TP53", "MYC", "---"]})
    ['MYC (p1)', 'TP53', 'MYC (p3)', 'p4']
    """
    if (symbols := symbols_in(annotation)) is None:
        return list(names)
    pairs = zip(symbols, names, strict=True)
    shown = [name if symbol.lower() in _NO_SYMBOL else symbol for symbol, name in pairs]
    counts = Counter(shown)
    return [
        text if counts[text] == 1 or text == name else f"{text} ({name})"
        for text, name in zip(shown, names, strict=True)
    ]


def symbols_in(annotation: Mapping[str, Sequence[str]]) -> Sequence[str] | None:
    """The column that is named as one of symbols, or descriptions that are single words."""
    columns = dict(zip(keys_of(list(annotation)), annotation.values(), strict=True))
    named = [key for key in SYMBOL_COLUMNS if key in columns]
    if keys := [key for key in columns if key.endswith("symbol")] + named:
        return columns[keys[0]]
    texts = columns.get("description", [])
    n_words = len({text for text in texts if text[:1].isalpha() and " " not in text})
    return texts if 2 * n_words > len(texts) else None


def short_names(names: Sequence[str], most: int) -> list[str]:
    """The names in at most `most` characters each. Those that differed still do.

    >>> short_names(["k__Bacteria|g__Dorea|s__Dorea_longicatena", "TP53"], 22)
    ['…s__Dorea_longicatena', 'TP53']
    >>> short_names(["collagen type IV alpha 1 chain", "collagen type IV alpha 2 chain"], 16)
    ['collagen…1 chain', 'collagen…2 chain']
    """
    alike = defaultdict(list)
    for name in dict.fromkeys(names):
        alike[_shortened(name, most)].append(name)
    short_of = {name: name for name in names if len(name) <= most}
    taken = set(short_of)
    for short, members in alike.items():
        letters = enumerate(zip(*members, strict=False))
        n_shared = next((at for at, x in letters if len(set(x)) > 1), min(map(len, members)))
        for name in (name for name in members if len(name) > most):
            wanted = short if len(members) == 1 else _showing(name, n_shared, most)
            short_of[name] = _unused(wanted, taken, most)
            taken.add(short_of[name])
    return [short_of[name] for name in names]


def _shortened(name: str, most: int) -> str:
    """A lineage is known by its last named rank, and any other name by its start."""
    if len(name) <= most:
        return name
    ranks = [rank.strip() for rank in re.split("[|;]", name)] if _LINEAGE.search(name) else []
    named = [rank for rank in ranks if rank and not rank.endswith("__")]
    text = _CUT + named[-1] if any("__" in rank for rank in named) else name
    return text if len(text) <= most else text[: most - 1] + _CUT


def _showing(name: str, place: int, most: int) -> str:
    """The name's start, and the part from `place` on, where it differs from its like."""
    if place < most // 2:
        return name[: most - 1] + _CUT
    n_first = max(most // 2, most - 1 - len(name[place:]))
    text = name[:n_first] + _CUT + name[place:]
    return text if len(text) <= most else text[: most - 1] + _CUT


def _unused(short: str, taken: set[str], most: int) -> str:
    number, text = 1, short
    while text in taken:
        number += 1
        text = f"{short[: max(0, most - 1 - len(str(number)))]}#{number}"
    return text
