"""A plan's dataset, read from where its source says."""

import hashlib
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from featsieve.data.catalogue import check_against_catalogue
from featsieve.data.dataset import Dataset
from featsieve.data.reading import read_dataset
from featsieve.errors import InputError


class Download(NamedTuple):
    file: str
    read: dict[str, Any]
    """The reading options that its host states."""
    notes: list[str]


def fetch(address: dict[str, Any]) -> Download:
    """The file is in the cache."""
    from featsieve.data.download import fetch_openml, fetch_url, openml_notes, openml_options

    if "url" in address:
        return Download(str(fetch_url(address["url"], address["sha256"])), {}, [])
    place = address["openml"], address["server"]
    return Download(str(fetch_openml(*place)), openml_options(*place), openml_notes(*place))


def read_source(
    source: dict[str, Any], download: Download | None = None
) -> tuple[Dataset, dict[str, str]]:
    """The dataset, and each input file's SHA-256 by its name."""
    path, options, notes = download or Download(source["path"], {}, [])
    checksums = {each: _sha256(each) for each in dict.fromkeys([path, *source["files"]])}
    if source.get("sha256", checksums[path]) != checksums[path]:
        raise InputError(
            f"'{path}' does not have the config's sha256. Replace it with a true copy."
        )
    dataset = read_dataset(path, **options | source["read"])
    dataset.notes.extend(notes)
    if source["catalogue"]:
        check_against_catalogue(source["catalogue"], dataset, path)
        dataset = replace(dataset, safeguards=[])  # the papers' datasets stay as printed
    return dataset, {Path(each).name: digest for each, digest in checksums.items()}


def _sha256(path: str) -> str:
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
