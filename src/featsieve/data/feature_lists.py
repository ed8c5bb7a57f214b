"""The features that a file names: it is a list of them, or other data."""

from collections.abc import Collection
from pathlib import Path

from featsieve.data.layout.ignoring import names_in
from featsieve.data.options import ReadOptions
from featsieve.data.reading import read_cohort
from featsieve.errors import InputError

LIST_SUFFIXES = {"", ".txt", ".list", ".lst", ".grp", ".csv", ".tsv"}
LONGEST_LIST_BYTES = 50_000_000


def features_in(path: Path, known: Collection[str]) -> list[str]:
    """A list has a name on each line, or all on one between commas. `known` tells which it is."""
    if not path.is_file():
        raise InputError(f"There is no file '{path}' for --only. Give a list of features, or data.")
    if path.suffix.lower() in LIST_SUFFIXES and path.stat().st_size <= LONGEST_LIST_BYTES:
        lines = names_in(path, ReadOptions())
        if len(lines) == 1 and lines[0] not in known:
            return lines[0].replace(",", " ").replace(";", " ").split()
        if not set(lines).isdisjoint(known) or not any(x in "".join(lines[:2]) for x in "\t,; "):
            return lines
    return read_cohort(path, known).feature_names
