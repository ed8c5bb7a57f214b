"""What columns are customarily called. All are in lower case, as the names they meet must be."""

import re
from collections import Counter

CLASS_NAMES = frozenset(
    {"class", "classes", "label", "labels", "target", "class_label", "class label", "class.label"}
)
WEAKER_CLASS_NAMES = frozenset({"y", "outcome", "diagnosis", "phenotype"})
"""These name the class only where no column has one of `CLASS_NAMES`."""
GROUP_NAMES = frozenset({"patient", "subject", "donor", "participant", "individual"})
BATCH_NAMES = frozenset({"batch", "plate"})
REMARK_NAMES = frozenset({"remark", "remarks", "note", "notes", "comment", "comments"})
FEATURE_ID_NAMES = frozenset(
    {"id_ref", "symbol", "entrez", "entrezid", "ensembl", "uniprot"}
    | {
        kind + ending
        for kind in ("gene", "probe", "probeset", "probe set", "feature", "transcript", "protein")
        for joint in ("", "_", " ", ".")
        for ending in ("", "s", f"{joint}id", f"{joint}name", f"{joint}symbol")
    }
)
ANNOTATION_NAMES = FEATURE_ID_NAMES | {
    *("name", "description", "chr", "chrom", "chromosome", "start", "end", "strand", "length"),
    *("entrez_id", "entrez_gene_id", "gene_length", "gene_type", "biotype", "gweight"),
}
TOTAL_NAMES = frozenset({"total", "totals", "grand total", "sum", "mean", "average"})
COUNTING_SUMMARIES = frozenset(
    {"__no_feature", "__ambiguous", "__too_low_aqual", "__not_aligned", "__alignment_not_unique"}
    | {"n_unmapped", "n_multimapping", "n_nofeature", "n_ambiguous"}
)
"""The rows in which HTSeq and STAR count the reads that belong to no gene."""

_ID_NAMES = frozenset(
    {"id", "ids", "name", "index", "barcode", "accession", "geo_accession", "row.names", "rownames"}
    | {"unnamed: 0", "unnamed: 0.1", "__index_level_0__", "...1", "sample", "samples", "specimen"}
    | {
        kind + joint + ending
        for kind in ("sample", "specimen", "case", "record", "row", *GROUP_NAMES)
        for joint in ("", "_", " ", ".")
        for ending in ("id", "ids", "name", "no", "nr", "number", "code", "barcode")
    }
)
_REPEAT = re.compile(r"(.*)#\d+", re.DOTALL)


def is_id_name(name: str) -> bool:
    return name in _ID_NAMES or name.endswith(("_id", " id", ".id"))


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
