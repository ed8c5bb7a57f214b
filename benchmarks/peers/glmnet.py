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
    """`folds` has each sample's test fold, a row a repeat."""
    return _run("glmnet.R", X, [y], folds, alpha, y.max() + 1)


def cv_lasso(X: np.ndarray, y: np.ndarray, folds: np.ndarray, patients: np.ndarray) -> list[Fitted]:
    """For survival times or amounts. Its one column of `probabilities` is the linear prediction."""
    if y.dtype.names:
        return _run("glmnet_outcomes.R", X, [y["time"], y["event"], patients], folds, "cox", 1)
    return _run("glmnet_outcomes.R", X, [y, np.ones(len(y)), patients], folds, "gaussian", 1)


def _run(
    script: str, X: np.ndarray, facts: list, folds: np.ndarray, option: object, n_scores: int
) -> list[Fitted]:
    """Raw intensities are logged first."""
    if np.nanmax(X) > HIGHEST_LOG:
        X = np.log2(np.maximum(X, 0) + (1 if np.nanmedian(X) > 1 else np.nanmedian(X) / 100))
    with tempfile.TemporaryDirectory() as folder:
        np.column_stack([X, *facts, *folds]).astype("<f8").tofile(Path(folder, "data"))
        command = [RSCRIPT, HERE / script, folder, *X.shape, option]
        subprocess.run(list(map(str, command)), env=os.environ | ONE_THREAD, check=True)
        numbers = np.fromfile(Path(folder, "answers"))
    ends = np.cumsum([2 + n_scores * size for row in folds for size in np.bincount(row)])
    answers = np.split(numbers, ends[:-1])
    return [Fitted(each[0], int(each[1]), each[2:].reshape(-1, n_scores)) for each in answers]
