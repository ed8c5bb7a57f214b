"""Names of datasets and methods. They become names of files, so not every text will do."""

import re
from pathlib import PurePath

from featsieve.errors import InputError

# What the results folder holds besides a folder for each dataset.
STUDY_FILES = [
    "comparisons",
    "figures",
    "fold_scores.tsv",
    "logs",
    "replication",
    "report",
    "report.html",
    "scores.tsv",
    "tables",
]
COMMAND_FILES = ["config.yaml", "profiles", "Snakefile"]

_NAME = re.compile(r"\w([\w .+-]{0,98}[\w+])?")
_SUFFIXES = re.compile(r"(\.[A-Za-z][A-Za-z0-9]{0,6})?(\.(gz|bz2|xz|zst|zip))?$", re.IGNORECASE)


def check_name(name: str, key: str) -> None:
    if not _NAME.fullmatch(name):
        raise InputError(
            f"An entry of `{key}` needs a `name` of letters, digits, spaces and _ . + -, "
            f"at most 100 long, and has '{name}'."
        )
    if key == "datasets" and _is_taken(name):
        raise InputError(f"The results use '{name}' already. Give that dataset another `name`.")


def check_unique(names: list[str], key: str) -> None:
    # Some file systems do not tell upper case from lower.
    folded = [name.casefold() for name in names]
    if twice := [name for name in names if folded.count(name.casefold()) > 1]:
        raise InputError(
            f"`{key}` has '{twice[0]}' twice. Drop one, or give it a `name` of its own."
        )


def name_after_file(path: str) -> str:
    stem = _SUFFIXES.sub("", PurePath(path).name, count=1)
    name = re.sub(r"[^\w .+-]+", "_", stem)[:90].strip(" .+-") or "data"
    return f"{name}_data" if _is_taken(name) else name


def _is_taken(name: str) -> bool:
    return name.casefold() in [taken.casefold() for taken in STUDY_FILES + COMMAND_FILES]
