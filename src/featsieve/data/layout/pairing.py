"""Which of the sample sheet's ids each of the data's names stands for."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from featsieve.data.layout.affixes import within_affixes
from featsieve.data.layout.sheets import SampleSheet

Pairs = dict[str, list[str]]
"""For each name, its id in the sheet. There are several if the sheet lists a sample's files."""
Matcher = Callable[[Collection[str], Collection[str]], Pairs]


@dataclass(frozen=True)
class Pairing:
    column: str
    pairs: Pairs

    @property
    def strength(self) -> tuple[int, int]:
        n_exact = sum(ids == [name] for name, ids in self.pairs.items())
        return _n_samples(self.pairs), n_exact


def pair(names: Iterable[str], sheet: SampleSheet) -> Pairing:
    """By the sheet's column that tells the most samples apart."""
    wanted = set(names) - {""}
    columns = sorted(sheet.id_columns, key=lambda column: column in sheet.row_numbers)
    best = Pairing(columns[0], {})
    for matchers in (MATCHERS[:1], MATCHERS):
        for column in columns:
            pairs: Pairs = {}
            spare_ids = set(sheet.columns[column]) - {""}
            for matcher in matchers[:2] if column in sheet.row_numbers else matchers:
                pairs |= matcher(wanted - pairs.keys(), spare_ids) if spare_ids else {}
                spare_ids -= {x for ids in pairs.values() for x in ids}
            best = max(best, Pairing(column, pairs), key=lambda pairing: pairing.strength)
        if len(best.pairs) == len(wanted):
            break
    return best


def count_paired(names: Iterable[str], sheet: SampleSheet, matcher: Matcher) -> int:
    wanted = set(names) - {""}
    columns = [x for x in sheet.id_columns if x not in sheet.row_numbers or matcher in MATCHERS[:2]]
    pairs = (matcher(wanted, set(sheet.columns[column]) - {""}) for column in columns)
    return max(map(_n_samples, pairs), default=0)


def _n_samples(pairs: Pairs) -> int:
    return len({ids[0] for ids in pairs.values()})


def _as_written(names: Collection[str], ids: Collection[str]) -> Pairs:
    return {name: [name] for name in ids if name in names}


def _respelt(names: Collection[str], ids: Collection[str]) -> Pairs:
    ours, theirs = _by_loose_form(names), _by_loose_form(ids)
    return {ours[form]: [theirs[form]] for form in ours.keys() & theirs}


def _by_loose_form(names: Collection[str]) -> dict[str, str]:
    """Without what R and spreadsheets change in an id. Only names that no other shares one with.

    >>> _by_loose_form(["X007.a"]), _by_loose_form(["7-A"])
    ({'7.a': 'X007.a'}, {'7.a': '7-A'})
    """
    forms = {x: re.sub(r"\W", ".", re.sub(r"^X?0*(?=\d)", "", x)).lower() for x in names}
    counts = Counter(forms.values())
    return {form: name for name, form in forms.items() if counts[form] == 1}


MATCHERS: tuple[Matcher, ...] = (_as_written, _respelt, within_affixes)
"""The surest first."""
