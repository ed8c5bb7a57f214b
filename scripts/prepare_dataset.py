import hashlib
import json
from pathlib import Path

from job import running

from featsieve.data.catalogue import check_against_catalogue
from featsieve.data.reading import read_dataset
from featsieve.data.store import save_dataset
from featsieve.errors import InputError


def sha256(path: str) -> str:
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


with running() as job:
    source = job.settings["source"]
    path, options = source.get("path"), source["read"]
    if "download" in source:
        download = json.loads(Path(job.input.download, "source.json").read_text())
        path, options = str(Path(job.input.download, download["file"])), download["read"] | options
    checksums = {file: sha256(file) for file in dict.fromkeys([path, *source["files"]])}
    if source.get("sha256", checksums[path]) != checksums[path]:
        raise InputError(
            f"'{path}' does not have the config's sha256. Replace it with a true copy."
        )
    dataset = read_dataset(path, **options)
    dataset.notes.extend(download["notes"] if "download" in source else [])
    if source["catalogue"]:
        check_against_catalogue(source["catalogue"], dataset, path)
    save_dataset(dataset, job.output.matrix, job.output.description)
    job.output.checksums.write_text(json.dumps({Path(f).name: s for f, s in checksums.items()}))
