"""A prepared dataset on disk: matrix.npy, which all jobs map into memory, and dataset.json."""

import json
from dataclasses import fields
from pathlib import Path

import numpy as np

from featsieve.data.dataset import Dataset


def save_dataset(dataset: Dataset, matrix: str | Path, description: str | Path) -> None:
    np.save(matrix, np.ascontiguousarray(dataset.X))
    facts = {part.name: getattr(dataset, part.name) for part in fields(dataset) if part.name != "X"}
    Path(description).write_text(json.dumps(facts | {"y": dataset.y.tolist()}), encoding="utf-8")


def load_dataset(matrix: str | Path, description: str | Path) -> Dataset:
    facts = json.loads(Path(description).read_text(encoding="utf-8"))
    facts["y"] = np.array(facts["y"], dtype=np.int64)
    facts["levels"] = {int(column): names for column, names in facts["levels"].items()}
    return Dataset(X=np.asarray(np.load(matrix, mmap_mode="r")), **facts)
