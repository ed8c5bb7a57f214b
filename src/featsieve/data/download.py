"""Fetch a dataset from OpenML or from a web address into the cache.

pooch does the transfer: it retries, checks the checksum, and renames a draft only when that holds.
"""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import pooch
import requests

from featsieve.data.catalogue import CATALOGUE, DATA_SUFFIX
from featsieve.data.notes import warning
from featsieve.errors import InputError
from featsieve.runtime.files import cache_folder

OPENML = "https://www.openml.org"
RETRIES = 3
TIMEOUT_SECONDS = 60  # of silence, not for the whole transfer

_USE_A_MIRROR = (
    "To do without the download, get the file another way, put it in a folder under the dataset's "
    "name (such as lymphoma.arff for lymphoma), and give that folder as `mirror`."
)


class _RefusedError(Exception):
    """The server's last word. pooch would retry after any ValueError or RequestException."""


def fetch_url(url: str, sha256: str) -> Path:
    """The cached file at that address, under the name that the address gives it."""
    if not re.fullmatch("[0-9a-fA-F]{64}", sha256):
        raise InputError(
            f"The `sha256` for {url} is not 64 hexadecimal digits. `sha256sum FILE` prints it."
        )
    after_host = unquote(url.split("//", 1)[-1].partition("/")[2])  # path, query and fragment
    names = re.findall(rf"\w[\w.-]*{DATA_SUFFIX}(?=$|[/?&#])", after_host)
    if not names:
        raise InputError(
            f"The address {url} does not tell the file's format. Add a name to its end, as in "
            f"{url}#data.csv. {_USE_A_MIRROR}"
        )
    return _fetch(url, _downloads() / sha256.lower() / names[-1], f"sha256:{sha256}")


def fetch_openml(openml_id: int, server: str = OPENML) -> Path:
    """The cached ARFF file of an OpenML dataset. Read it with `openml_options`."""
    description_file = _fetch_description(openml_id, server)
    description = _read_description(description_file)
    arff = description_file.with_name(f"openml_{openml_id}.arff")
    try:
        _refuse_if_faulty(openml_id, description)
        return _fetch(description["url"], arff, f"md5:{description['md5_checksum']}")
    except InputError:
        description_file.unlink(missing_ok=True)  # it may be out of date: ask again next time
        raise


def openml_options(openml_id: int, server: str = OPENML) -> dict[str, Any]:
    """The keywords for `read_dataset` that OpenML's description of the dataset implies.

    The file itself does not mark its class, its row ids, or the columns that its owner says to
    leave out, which often give the class away. After `fetch_openml` this needs no network.
    """
    description = _read_description(_fetch_description(openml_id, server))
    ignored = description.get("ignore_attribute")  # a list, or one text if there is one name
    ignored = ignored.split(",") if isinstance(ignored, str) and ignored else ignored or []
    target = description.get("default_target_attribute") or ""
    # Of several targets the user must choose one, and then the others are no features.
    rivals = target.split(",") if "," in target else []
    ids = description.get("row_id_attribute")
    options = {"target": target, "ids": ids, "ignore": [*ignored, *rivals]}
    return {name: value for name, value in options.items() if value}


def openml_notes(openml_id: int, server: str = OPENML) -> list[str]:
    """What OpenML has to say against a dataset, as warnings for `Dataset.notes`."""
    description = _read_description(_fetch_description(openml_id, server))
    status = description.get("status", "active")
    doubts = [f"OpenML has dataset {openml_id} as '{status}'."] if status != "active" else []
    doubts += [
        f"OpenML's {kind} on dataset {openml_id}: {description[kind]}"
        for kind in ("error", "warning")
        if description.get(kind)
    ]
    return [warning("OpenML", doubt) for doubt in doubts]


def _refuse_if_faulty(openml_id: int, description: dict[str, Any]) -> None:
    """The papers' datasets are let through, since each copy is checked against the catalogue."""
    if any(entry["openml_id"] == openml_id for entry in CATALOGUE.values()):
        return
    if error := description.get("error"):
        fault = f"reports an error in dataset {openml_id}: {str(error).rstrip('.')}"
    elif description.get("status") == "deactivated":
        fault = f"has deactivated dataset {openml_id}, as it does when a version is faulty"
    else:
        return
    raise InputError(
        f"OpenML {fault}. Take another version's id, or to use this one anyway, download "
        f"{description['url']} and give its `path`."
    )


def _downloads() -> Path:
    return cache_folder() / "downloads"


def _fetch_description(openml_id: int, server: str) -> Path:
    url = f"{server.rstrip('/')}/api/v1/json/data/{openml_id}"
    # Ids are a server's own, so each server has its own folder.
    folder = _downloads() / re.sub(r"\W+", "_", server.rstrip("/"))
    return _fetch(url, folder / f"openml_{openml_id}.json", None, check=_read_description)


def _read_description(path: str | Path) -> dict[str, Any]:
    with suppress(ValueError, KeyError, TypeError):
        description = json.loads(Path(path).read_bytes())["data_set_description"]
        if description["url"] and description["md5_checksum"]:
            return description
    raise ValueError("the reply is not OpenML's description of a dataset")


def _fetch(
    url: str, path: Path, checksum: str | None, check: Callable[[str], object] | None = None
) -> Path:
    """Make `path` hold the file. One with no checksum has a `check` to keep bad replies out."""
    transfer = pooch.HTTPDownloader(
        progressbar=check is None, chunk_size=1 << 16, timeout=TIMEOUT_SECONDS
    )

    def download(url: str, draft: str, store: pooch.Pooch) -> None:
        try:
            transfer(url, draft, store)
        except requests.RequestException as error:
            if _is_final(error):
                raise _RefusedError(_explain(error)) from error
            raise
        if check:
            check(draft)

    registry, urls = {path.name: checksum}, {path.name: url}
    store = pooch.Pooch(path.parent, "", registry, urls, retry_if_failed=RETRIES)
    try:
        return Path(store.fetch(path.name, downloader=download))
    except (_RefusedError, OSError, ValueError) as error:
        reason = _explain(error).rstrip(".")
        raise InputError(f"Cannot download {url}: {reason}. {_USE_A_MIRROR}") from error


def _is_final(error: requests.RequestException) -> bool:
    """Whether trying again is pointless. 408 and 429 are the client errors that mean "later"."""
    if error.response is None:
        return isinstance(error, ValueError)  # as requests' errors for a malformed address are
    return error.response.status_code < 500 and error.response.status_code not in (408, 429)


def _explain(error: Exception) -> str:
    match error:
        case requests.HTTPError(response=requests.Response() as reply):
            answer = f"the server answered {reply.status_code} {reply.reason}"
            with suppress(ValueError, KeyError, TypeError, requests.RequestException):
                # OpenML answers every refusal with 412, and gives the reason in the body.
                answer += " (error {code}: {message})".format_map(reply.json()["error"])
            return answer
        case requests.exceptions.SSLError() | requests.exceptions.ProxyError():
            return str(error)  # the details are what the user needs to mend it
        case requests.Timeout():
            return f"no answer within {TIMEOUT_SECONDS} seconds"
        case requests.exceptions.ChunkedEncodingError():
            return "the transfer was cut short"
        case requests.ConnectionError():
            return "the connection failed"
        case requests.exceptions.InvalidSchema() | requests.exceptions.MissingSchema():
            return "the address must start with https:// or http://"
    return str(error)
