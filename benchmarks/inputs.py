"""The generated data that every tool is timed on. It needs NumPy alone."""

from typing import NamedTuple

import numpy as np

N_SELECTED = 50
INFORMATIVE_SHARE = 0.1
MISSING_SHARE = 0.05  # as in Lymphoma


class Size(NamedTuple):
    rows: int
    columns: int
    classes: int

    def __str__(self) -> str:
        return f"{self.rows:,} x {self.columns:,}"


SIZES = {
    "small": Size(96, 4026, 9),
    "medium": Size(253, 15154, 2),
    "large": Size(1000, 20000, 2),
    "tall": Size(20000, 200, 2),
}


def generate(size: Size, missing: bool, binned: bool) -> tuple[np.ndarray, np.ndarray]:
    """Normal noise in which some features' means differ by class, to four decimals.

    `binned` cuts each feature at its tertiles into 0, 1 and 2.
    """
    rng = np.random.default_rng(0)
    y = rng.permutation(np.arange(size.rows) % size.classes)
    is_informative = rng.random(size.columns) < INFORMATIVE_SHARE
    class_means = rng.normal(scale=0.5, size=(size.classes, size.columns)) * is_informative
    X = (rng.normal(size=(size.rows, size.columns)) + class_means[y]).round(4)
    if binned:
        lower, upper = np.quantile(X, [1 / 3, 2 / 3], axis=0)
        X = np.add(lower < X, upper < X, dtype=np.float64)
    if missing:
        X[rng.random(X.shape) < MISSING_SHARE] = np.nan
    return X, y
