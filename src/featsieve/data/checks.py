"""What to know about a dataset before a study runs on it."""

from typing import Literal, TypedDict

import numpy as np

from featsieve.data.dataset import Dataset


class Finding(TypedDict):
    level: Literal["note", "warning"]
    topic: str
    message: str


def check_dataset(dataset: Dataset) -> list[Finding]:
    sizes = np.bincount(dataset.y, minlength=len(dataset.classes))
    listed = ", ".join(f"{name} {size}" for name, size in zip(dataset.classes, sizes, strict=True))
    return [Finding(level="note", topic="classes", message=f"Class sizes: {listed}.")]
