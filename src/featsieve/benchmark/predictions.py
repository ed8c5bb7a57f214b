"""Out-of-fold predictions, and the .npz file that holds them, so that no comparison refits."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from featsieve.data.problem import Floats, Ints


@dataclass(frozen=True, eq=False)
class Predictions:
    """One selector's, under one protocol."""

    protocol: str
    selector: str
    k: list[str]
    classifiers: list[str]
    scores: Floats
    """By k, classifier, repeat, sample and class."""
    y: Ints
    """By repeat and sample: the labels to judge by, which `paper_shuffled` changes each repeat."""
    folds: Ints
    """By repeat and sample."""
    n_features: Ints
    """By k, repeat and fold: the size of the subset."""


def save_predictions(predictions: Predictions, path: str | Path) -> None:
    np.savez(path, allow_pickle=False, **vars(predictions))


def load_predictions(path: str | Path) -> Predictions:
    with np.load(path) as file:
        arrays = dict(file)
    return Predictions(**{n: a.tolist() if a.dtype.kind == "U" else a for n, a in arrays.items()})


def join_repeats(parts: list[Predictions]) -> Predictions:
    """The predictions of jobs that each took some of the repeats."""
    axes = {"scores": 2, "y": 0, "folds": 0, "n_features": 1}
    joined: dict[str, Any] = {
        n: np.concatenate([getattr(part, n) for part in parts], a) for n, a in axes.items()
    }
    return Predictions(**vars(parts[0]) | joined)
