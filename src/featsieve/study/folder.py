"""The results folder: one live run at a time, and no file of the user's overwritten."""

import hashlib
import json
import os
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from featsieve.errors import InputError
from featsieve.runtime.files import replacing
from featsieve.runtime.locks import has_locks

RUN_TOKEN = "FEATSIEVE_RUN"
STATE = ".featsieve"
RECORDS = Path(".snakemake/featsieve")  # within the workflow's working folder

_held_locks: list[FileLock] = []


def claim(results: Path, names: Iterable[str]) -> None:
    """Make this the only live run in `results`, free to write the files and folders of `names`.

    The system drops the lock when the process ends, however it ends, so none is left to undo.
    """
    state, owned = results / STATE, refuse_foreign(results, names := list(names))
    state.mkdir(parents=True, exist_ok=True)
    if _token_file(results) != _own_token_file() or is_superseded():
        # Without locks, the later run takes over, and the token stops the earlier one's jobs.
        if has_locks(state.resolve()):
            _lock(results)
        # Child processes inherit the token, and with it the claim.
        os.environ[RUN_TOKEN] = f"{uuid.uuid4().hex} {_token_file(results)}"
        with replacing(_token_file(results)) as draft:
            draft.write_text(os.environ[RUN_TOKEN])
    with replacing(state / "owned.json") as draft:
        draft.write_text(json.dumps(sorted({*owned, *names})))


@contextmanager
def claimed(results: Path, names: Iterable[str]) -> Iterator[None]:
    """As `claim`, for the block alone."""
    claim(results, names)
    try:
        yield
    finally:
        os.environ.pop(RUN_TOKEN, None)
        while _held_locks:
            _held_locks.pop().release()


def refuse_foreign(results: Path, names: Iterable[str]) -> set[str]:
    """Raise if one of the names is a file of the user's. Returns those that are featsieve's."""
    file = results / STATE / "owned.json"
    owned = set(json.loads(file.read_text()) if file.exists() else [])
    if foreign := [name for name in names if name not in owned and (results / name).exists()]:
        raise InputError(
            f"'{results / foreign[0]}' exists, and featsieve did not make it. "
            "Move it, or choose another results folder."
        )
    return owned


def records_stamp(results: Path, records: Path) -> Path:
    """A file that is renewed whenever the workflow's `records` may not describe `results`.

    Snakemake takes an output of which it has no record for up to date, whatever the settings. That
    happens once its records are deleted, or another working folder has written to the same results.
    """
    stamp = records / f"records-of-{hashlib.sha256(bytes(results)).hexdigest()[:12]}"
    last_used = results / STATE / "records"
    if not stamp.exists() or (last_used.exists() and last_used.read_text() != stamp.read_text()):
        with replacing(stamp) as draft:
            draft.write_text(uuid.uuid4().hex)
    return stamp


def adopt(results: Path, stamp: Path) -> None:
    """Note whose records describe the results from now on."""
    with replacing(results / STATE / "records") as draft:
        draft.write_text(stamp.read_text())


def disown(results: Path) -> None:
    """Note that the results have changed behind the back of any workflow's records."""
    with replacing(results / STATE / "records") as draft:
        draft.write_text("none")


def is_superseded() -> bool:
    """Whether a later run has the folder. A job that outlived its own run must write nothing."""
    file = _own_token_file()
    return file is not None and not (file.exists() and file.read_text() == os.environ[RUN_TOKEN])


def _lock(results: Path) -> None:
    lock = FileLock(results / STATE / "lock", thread_local=False)
    try:
        lock.acquire(timeout=1)
    except Timeout:
        raise InputError(
            f"Another run is at work in '{results.resolve()}'. Wait for it, stop it, or choose "
            "another results folder."
        ) from None
    _held_locks.append(lock)


def _token_file(results: Path) -> Path:
    return results.resolve() / STATE / "run"


def _own_token_file() -> Path | None:
    return Path(os.environ[RUN_TOKEN].partition(" ")[2]) if RUN_TOKEN in os.environ else None
