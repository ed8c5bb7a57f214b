"""Ids inside longer names, such as S1 in /data/bam/S1.bam or in LFQ intensity S1.

Names are compared as runs of letters and of digits, so S1 is never found in S10.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

Tokens = tuple[str, ...]
_TOKEN = re.compile(r"[A-Z]+[a-z]*|[^\W\d_A-Z]+|\d+|\+")
_FEWEST_WITH_WEAK_IDS = 3


class _Hit(NamedTuple):
    id: str
    frame: tuple[Tokens, Tokens]
    """What stands before and after the id."""
    is_weak: bool
    """A bare number, or the end of a word, is often there by chance."""


def within_affixes(names: Collection[str], ids: Collection[str]) -> dict[str, list[str]]:
    """Each name's ids, whichever side has the affixes. Nothing, unless most samples pair."""
    if not names or not ids:
        return {}
    if found := _contained(names, {x: x for x in ids}):
        return {name: [x] for name, x in found.items()}
    if found := _contained(ids, {x: x for x in names}):
        pairs = defaultdict(list)
        for long_id, name in sorted(found.items()):
            pairs[name].append(long_id)
        return dict(pairs)
    for cores in _without_shared_ends(ids):
        if found := _contained(names, cores):
            return {name: [x] for name, x in found.items()}
    return {}


def words_around(name: str, inner: str) -> str:
    """The words of `name` that `inner` lacks. Numbers and single letters tell aliquots apart."""
    extra = Counter(_tokens(name)) - Counter(_tokens(inner))
    return " ".join(token for token in extra if token.isalpha() and len(token) > 2)


def _contained(names: Collection[str], cores: dict[str, str]) -> dict[str, str]:
    """The id whose core is in each name. Of several, the one in the commonest frame."""
    forms = {x: _tokens(core) for x, core in cores.items()}
    counts = Counter(forms.values())
    id_of = {form: x for x, form in forms.items() if form and counts[form] == 1}
    lengths = sorted(set(map(len, id_of)), reverse=True)
    hits = {name: found for name in names if (found := list(_hits(name, id_of, lengths)))}
    in_frame = defaultdict(set)
    for hit in (hit for found in hits.values() for hit in found):
        in_frame[hit.frame].add(hit.id)
    chosen = {}
    for name, found in hits.items():
        found = [hit for hit in found if not hit.is_weak or len(in_frame[hit.frame]) > 1]
        most = max((len(in_frame[hit.frame]) for hit in found), default=0)
        best = {hit.id: hit for hit in found if len(in_frame[hit.frame]) == most}
        if len(best) == 1:
            [chosen[name]] = best.values()
    n_ids = len({hit.id for hit in chosen.values()})
    if 2 * sum(hit.is_weak for hit in chosen.values()) > len(chosen):
        is_most = 2 * n_ids > len(cores) and 2 * len(chosen) > len(names)
        is_enough = is_most and n_ids >= _FEWEST_WITH_WEAK_IDS
    else:
        is_enough = 2 * n_ids > len(cores) or 2 * len(chosen) > len(names)
    return {name: hit.id for name, hit in chosen.items()} if is_enough else {}


def _hits(name: str, id_of: dict[Tokens, str], lengths: list[int]) -> Iterator[_Hit]:
    """The longest first. An id that lies within a longer one does not count."""
    tokens = _tokens(name)
    spans: list[tuple[int, int]] = []
    for length in lengths:
        for start in range(len(tokens) - length + 1):
            stop = start + length
            form = tokens[start:stop]
            if form in id_of and not any(a <= start and stop <= b for a, b in spans):
                spans.append((start, stop))
                before = name[: [x.start() for x in _TOKEN.finditer(name)][start]][-1:]
                is_weak = before.isdigit() or all(map(str.isdigit, form))
                # Run numbers and dates differ from name to name, but a weak id needs them alike.
                around = tokens if is_weak else tuple("#" if x.isdigit() else x for x in tokens)
                yield _Hit(id_of[form], (around[:start], around[stop:]), is_weak)


def _tokens(name: str) -> Tokens:
    return tuple(x.lstrip("0") or "0" for x in map(str.lower, _TOKEN.findall(name)))


def _without_shared_ends(ids: Collection[str]) -> Iterator[dict[str, str]]:
    """The ids without the words that all end with, then also without those that all start with."""
    words = {x: re.split(r"[\W_]+", x) for x in ids}
    for end in (-1, 0):
        n_before = sum(map(len, words.values()))
        while min(map(len, words.values())) > 1 and len({x[end] for x in words.values()}) == 1:
            for own in words.values():
                own.pop(end)
        cores = {x: " ".join(own) for x, own in words.items()}
        is_shorter = len(ids) > 1 and sum(map(len, words.values())) < n_before
        # tumour_1 is not normal_1, so a bare number is never left by cutting a start.
        if is_shorter and (end or all(re.search(r"[^\W\d]", core) for core in cores.values())):
            yield cores
