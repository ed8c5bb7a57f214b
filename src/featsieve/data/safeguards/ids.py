"""Patients that only the samples' ids name, as P7_a and P7_b do."""

import re

MOST_PARTS = 4
_BREAK = re.compile(r"[-_. ]|(?<=\d)(?=[A-Za-z]+\d?$)")


def id_stems(ids: list[str]) -> dict[str, list[str]]:
    """The ids cut at their first break, at their second and so on, where that makes some alike.

    Examples
    --------
    >>> id_stems(["TCGA-A1-01", "TCGA-A1-11", "TCGA-B2-01"])
    {'the start of the id (TCGA-A1)': ['TCGA-A1', 'TCGA-A1', 'TCGA-B2']}
    """
    ends = [[found.start() for found in _BREAK.finditer(name)] + [len(name)] for name in ids]
    stems = {}
    for count in range(min(max(map(len, ends)) - 1, MOST_PARTS)):
        cut = [name[: own[min(count, len(own) - 1)]] for name, own in zip(ids, ends, strict=True)]
        if 1 < len(set(cut)) < len(ids):
            stems[f"the start of the id ({cut[0]})"] = cut
    return stems
