"""Turn raw columns into numbers for a linear model, with constants from the training rows only.

scikit-learn's imputer, encoder and scaler give the same numbers, but their checks cost far more
than a whole fit on a small panel, and their constants cannot be saved as plain data.
"""

from dataclasses import dataclass, fields
from typing import Any, Literal, Self

import numpy as np

from featsieve.data.problem import Floats, Ints
from featsieve.runtime.kernels import kernel

Scaling = Literal["standard", "range"]


@dataclass(frozen=True, eq=False)
class Preprocessing:
    """Fill missing values, one-hot encode nominal features, then centre and scale.

    A numeric feature gives one column, and so does a nominal one with two levels. Any other
    nominal feature gives a column for each level.

    Examples
    --------
    >>> fitted = Preprocessing.fit(np.array([[1.0, 0], [np.nan, 1], [5, 1]]), [0, 2], "range")
    >>> fitted.to_json()["fill"]
    [3.0, 1.0]
    >>> Preprocessing.from_json(fitted.to_json()).transform([[7, np.nan]]).round(2)
    array([[1.  , 0.33]])
    """

    n_levels: Ints
    """For each feature; 0 if it is numeric."""
    fill: Floats
    """For each feature: its mean, or its commonest level."""
    mean: Floats
    """For each encoded column."""
    scale: Floats
    """For each encoded column: its standard deviation or its range; 1 if it is constant."""

    @classmethod
    def fit(cls, values: Floats, n_levels: Ints, scaling: Scaling = "standard") -> Self:
        """Learn the constants from training rows, in which NaN is missing."""
        values, n_levels = _for_kernels(values), np.array(n_levels, dtype=np.int64)
        fill = fill_values(values, n_levels)
        mean, deviation, extent = _spread(_encode(values, n_levels, fill))
        return cls(n_levels, fill, mean, extent if scaling == "range" else deviation)

    def transform(self, values: Floats) -> Floats:
        """Rows by encoded columns, with no missing value."""
        encoded = _encode(_for_kernels(values), self.n_levels, self.fill)
        encoded -= self.mean
        encoded /= self.scale
        return encoded

    @property
    def feature_of_column(self) -> Ints:
        """For each encoded column, the feature that it comes from."""
        return np.arange(len(self.n_levels)).repeat(np.where(self.n_levels > 2, self.n_levels, 1))

    def to_json(self) -> dict[str, list[Any]]:
        return {part.name: getattr(self, part.name).tolist() for part in fields(self)}

    @classmethod
    def from_json(cls, constants: dict[str, list[Any]]) -> Self:
        floats = (np.array(constants[name], dtype=float) for name in ("fill", "mean", "scale"))
        return cls(np.array(constants["n_levels"], dtype=np.int64), *floats)


def _for_kernels(values: Floats) -> Floats:
    values = np.ascontiguousarray(values, dtype=np.float64)
    return values if values.flags.writeable else values.copy()


@kernel
def fill_values(values: Floats, n_levels: Ints) -> Floats:
    """Each column's mean or commonest level; 0 if it is wholly missing."""
    n_rows, n_features = values.shape
    fill, n_known = np.zeros(n_features), np.zeros(n_features)
    # Measured from a value of the column, so that a constant column's mean is that very value.
    origin = np.zeros(n_features)
    for feature in range(n_features):
        for row in range(n_rows):
            if not np.isnan(values[row, feature]):
                origin[feature] = values[row, feature]
                break
    for row in range(n_rows):
        for feature in range(n_features):
            offset = values[row, feature] - origin[feature]
            fill[feature] += 0.0 if np.isnan(offset) else offset
            n_known[feature] += 0.0 if np.isnan(offset) else 1.0
    for feature in range(n_features):
        if n_levels[feature] > 0:
            fill[feature] = _commonest_level(values, feature, n_levels[feature])
        elif n_known[feature] > 0:
            fill[feature] = origin[feature] + fill[feature] / n_known[feature]
    return fill


@kernel
def _commonest_level(values: Floats, feature: int, n_levels: int) -> int:
    counts = np.zeros(n_levels)
    for row in range(len(values)):
        if 0 <= values[row, feature] < n_levels:
            counts[int(values[row, feature])] += 1
    commonest = 0
    for level in range(n_levels):
        if counts[level] > counts[commonest]:
            commonest = level
    return commonest


@kernel
def _encode(values: Floats, n_levels: Ints, fill: Floats) -> Floats:
    width = 0
    for levels in n_levels:
        width += levels if levels > 2 else 1
    encoded = np.zeros((len(values), width))
    for row in range(len(values)):
        column = 0
        for feature, levels in enumerate(n_levels):
            value = fill[feature] if np.isnan(values[row, feature]) else values[row, feature]
            if levels <= 2:
                encoded[row, column] = value
            elif 0 <= value < levels:
                encoded[row, column + int(value)] = 1.0
            column += levels if levels > 2 else 1
    return encoded


@kernel
def _spread(encoded: Floats) -> tuple[Floats, Floats, Floats]:
    """Each column's mean, standard deviation and range."""
    n_rows, width = encoded.shape
    mean, deviation, extent = np.zeros(width), np.zeros(width), np.zeros(width)
    below, above = np.zeros(width), np.zeros(width)
    for row in range(n_rows):
        for column in range(width):
            offset = encoded[row, column] - encoded[0, column]
            mean[column] += offset
            deviation[column] += offset * offset
            below[column] = offset if offset < below[column] else below[column]
            above[column] = offset if offset > above[column] else above[column]
    for column in range(width):
        mean_offset = mean[column] / n_rows
        variance = deviation[column] / n_rows - mean_offset * mean_offset
        mean[column] = encoded[0, column] + mean_offset
        deviation[column] = np.sqrt(variance) if variance > 0 else 1.0
        extent[column] = above[column] - below[column] if variance > 0 else 1.0
    return mean, deviation, extent
