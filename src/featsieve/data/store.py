"""A prepared dataset on disk: matrix.npy, which all jobs map into memory, and dataset.json."""

import json
from dataclasses import fields
from pathlib import Path

import numpy as np

from featsieve.data.dataset import Dataset
from featsieve.data.labels import labels_from_list
from featsieve.data.problem import Floats
from featsieve.runtime.threads import blocks


def save_dataset(dataset: Dataset, matrix: str | Path, description: str | Path) -> None:
    _save_by_rows(dataset.X, Path(matrix))
    facts = {part.name: getattr(dataset, part.name) for part in fields(dataset) if part.name != "X"}
    Path(description).write_text(json.dumps(facts | {"y": dataset.y.tolist()}), encoding="utf-8")


def load_dataset(matrix: str | Path, description: str | Path) -> Dataset:
    facts = json.loads(Path(description).read_text(encoding="utf-8"))
    facts["y"] = labels_from_list(facts["y"])
    facts["levels"] = {int(column): names for column, names in facts["levels"].items()}
    return Dataset(X=np.asarray(np.load(matrix, mmap_mode="r")), **facts)


def _save_by_rows(X: Floats, path: Path) -> None:
    """`np.save` in C order, without the whole copy that a transposed matrix would take."""
    with path.open("wb") as file:
        header = {"descr": X.dtype.str, "fortran_order": False, "shape": X.shape}
        np.lib.format.write_array_header_1_0(file, header)
        for rows in blocks(len(X), max(16, (1 << 20) // X.shape[1])):
            file.write(np.ascontiguousarray(X[rows]).data)
