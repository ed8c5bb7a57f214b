"""Where each of the config's datasets comes from, and how to notice that its file has changed."""

import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from featsieve.data.catalogue import CATALOGUE, local_copy
from featsieve.data.options import READ_OPTIONS, files_named_in
from featsieve.errors import InputError, suggest
from featsieve.study.config import Config
from featsieve.study.names import check_name, name_after_file

_ORIGINS = ("path", "url", "openml")
_PACKED = {".gz", ".bz2", ".xz", ".zst", ".zip", ".xlsx"}
_HASH_UP_TO_BYTES = 50_000_000


def spelled_out(entry: str | Config) -> Config:
    """A dataset's entry with its name. Plain text is a catalogue name, or else a path."""
    if isinstance(entry, str):
        is_name = entry in CATALOGUE or not (Path(entry).suffix or Path(entry).exists())
        entry = {"name" if is_name else "path": entry}
    origins = [key for key in _ORIGINS if key in entry]
    if len(origins) > 1:
        raise InputError(f"A dataset has both `{origins[0]}` and `{origins[1]}`. Keep one.")
    file = entry.get("path") or urlsplit(entry.get("url", "")).path
    name = entry.get("name", name_after_file(file) if file else "")
    check_name(name, "datasets")
    return entry | {"name": name}


def source_of(entry: Config, config: Config, other_files: Iterable[str] = ()) -> Config:
    """A local `path`, or a `download`; the `read` options; and the `catalogue` entry to match."""
    name = entry["name"]
    read = {key: entry[key] for key in READ_OPTIONS if key in entry}
    source: Config = {"catalogue": None}
    if "path" in entry:
        source["path"] = entry["path"]
    elif "url" in entry or "openml" in entry:
        source["download"] = {
            key: entry[key] for key in ("url", "sha256", "openml") if key in entry
        }
    elif name in CATALOGUE:
        source = {"catalogue": name, "download": {"openml": CATALOGUE[name]["openml_id"]}}
        read = CATALOGUE[name]["options"] | read
    else:
        raise InputError(
            f"The catalogue has no dataset '{name}'. {suggest(name, CATALOGUE)} "
            "For a file of your own, give its `path`."
        )
    if "download" in source:
        if copy := _copy_at_hand(name, source, config["mirror"]):
            source = {"catalogue": source["catalogue"], "path": str(copy)}
        elif "openml" in source["download"]:
            source["download"]["server"] = config["openml_server"]
    if "sha256" in entry:
        source["sha256"] = entry["sha256"].lower()
    return with_stamps(source | {"read": read}, other_files)


def with_stamps(source: Config, other_files: Iterable[str] = ()) -> Config:
    """The source with its `files`, and `stamps` that change whenever one of them does."""
    files = [file for file in (source.get("path"), *files_named_in(source["read"])) if file]
    files += other_files
    return source | {"files": files, "stamps": [_stamp(Path(file)) for file in files]}


def estimated_megabytes(source: Config) -> float:
    """The matrix's size, as far as it can be told without reading the file."""
    if source["catalogue"]:
        samples, features = CATALOGUE[source["catalogue"]]["shape"]
        return samples * features * 8 / 1e6
    if "path" not in source:
        return 100.0
    paths = map(Path, [source["path"], *files_named_in({"join": source["read"].get("join", ())})])
    return sum(x.stat().st_size / 1e6 * (4 if x.suffix.lower() in _PACKED else 1) for x in paths)


def _copy_at_hand(name: str, source: Config, mirror: str | None) -> Path | None:
    is_own_address_for_bundled = not source["catalogue"] and "bundled" in CATALOGUE.get(name, {})
    return None if is_own_address_for_bundled else local_copy(name, mirror)


def _stamp(path: Path) -> Any:
    """Snakemake looks only for a newer date, and misses a file replaced by an older one."""
    try:
        status = path.stat()
        if status.st_size > _HASH_UP_TO_BYTES:
            return [status.st_size, status.st_mtime_ns, status.st_ctime_ns]
        return hashlib.sha256(path.read_bytes()).hexdigest()
    except OSError as error:
        raise InputError(
            f"Cannot read '{path}': {error.strerror}. Check the path; a relative one starts from "
            f"'{Path.cwd()}'."
        ) from error
