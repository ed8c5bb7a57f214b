"""Where the project's own files are, and how to write one without leaving half of it."""

import glob
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from featsieve.errors import InputError

PACKAGE = Path(__file__).parents[1]
# workflow/, scripts/, config/, profiles/ and resources/: inside a wheel, or at a checkout's root.
BUNDLE = PACKAGE / "bundle" if (PACKAGE / "bundle").is_dir() else PACKAGE.parents[1]


@cache
def cache_folder() -> Path:
    """The folder for compiled kernels and downloads: the first of these that the user can write."""
    candidates = [
        user_cache_path("featsieve"),
        Path(tempfile.gettempdir()) / f"featsieve-{os.getuid()}",
    ]
    if chosen := os.environ.get("FEATSIEVE_CACHE"):
        candidates.insert(0, Path(chosen))
    for folder in candidates:
        with suppress(OSError):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Kernels are code, so never load them from a folder that is someone else's.
            if folder.stat().st_uid == os.getuid() and os.access(folder, os.W_OK):
                return folder
    raise InputError("No folder for the cache is writable. Set FEATSIEVE_CACHE to one that is.")


@contextmanager
def replacing(path: str | Path) -> Iterator[Path]:
    """Yield a draft to write. It becomes `path` only if the block ends without an error."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    for left_by_a_killed_run in path.parent.glob(f".draft-*-of-{glob.escape(path.name)}"):
        remove(left_by_a_killed_run)
    draft = path.with_name(f".draft-{os.getpid()}-of-{path.name}")
    try:
        yield draft
        draft.replace(path)
    finally:
        remove(draft)


def remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    path.unlink(missing_ok=True)
