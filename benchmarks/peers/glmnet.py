"""`cv.glmnet` on given folds, with the help that a statistician would give it."""

import os
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.peers.launch import ENVIRONMENTS, HERE
from benchmarks.timing import ONE_THREAD

RSCRIPT = ENVIRONMENTS / "glmnet" / "bin" / "Rscript"
HIGHEST_LOG = 32


class Fitted(NamedTuple):
    """What a procedure did in one outer fold."""

    seconds: float
    n_features: int
    probabilities: np.ndarray


def cv_glmnet(X: np.ndarray, y: np.ndarray, folds: np.ndarray, alpha: float) -> list[Fitted]:
    """`folds` has each sample's test fold, a row a repeat. Raw intensities are logged first."""
    if np.nanmax(X) > HIGHEST_LOG:
        X = np.log2(np.maximum(X, 0) + (1 if np.nanmedian(X) > 1 else np.nanmedian(X) / 100))
    with tempfile.TemporaryDirectory() as folder:
        np.column_stack([X, y, *folds]).astype("<f8").tofile(Path(folder, "data"))
        command = [RSCRIPT, HERE / "glmnet.R", folder, *X.shape, alpha]
        subprocess.run(list(map(str, command)), env=os.environ | ONE_THREAD, check=True)
        numbers = np.fromfile(Path(folder, "answers"))
    n_classes = y.max() + 1
    ends = np.cumsum([2 + n_classes * size for row in folds for size in np.bincount(row)])
    answers = np.split(numbers, ends[:-1])
    return [Fitted(each[0], int(each[1]), each[2:].reshape(-1, n_classes)) for each in answers]
