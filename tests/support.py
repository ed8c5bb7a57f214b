"""What several test files share: made-up data, and the way to outside references."""

import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from featsieve.data.problem import Batch, Problem, TrainingSet

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared"
WEKA_EXAMPLES = Path("/usr/share/doc/weka/examples")

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared is absent")
needs_weka = pytest.mark.skipif(
    not (SHARED.is_dir() and Path("/usr/share/java/weka.jar").exists() and shutil.which("javac")),
    reason="needs ../shared/tools/weka, Debian's weka and a JDK",
)


def weka(*arguments, stdin=None):
    command = [SHARED / "tools" / "weka", *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, text=True, check=True).stdout


def batch_of(X, y, n_levels=None, seed=0):
    """One training set that holds every row."""
    X, y = np.asarray(X, dtype=float), np.asarray(y)
    n_levels = np.zeros(X.shape[1], dtype=int) if n_levels is None else np.asarray(n_levels)
    problem = Problem(X, n_levels, int(y.max()) + 1)
    return Batch(problem, [TrainingSet(np.arange(len(y)), y, seed)])


def planted(n_samples=60, n_features=200, n_informative=5, n_classes=2, shift=2.0, seed=0):
    """Normal noise in which each of the first features is raised in one class."""
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.arange(n_samples) % n_classes)
    X = rng.normal(size=(n_samples, n_features))
    for column in range(n_informative):
        X[y == column % n_classes, column] += shift
    return X, y
