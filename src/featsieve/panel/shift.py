"""Whether a new cohort's values are on the scale that the model was trained on.

A cohort may hold the classes in any mix, so it is compared with the span of the training classes.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from featsieve.data.problem import Floats, Ints

# In training deviations: what a median may move for nothing, and its allowance for sampling error.
HARMLESS_SHIFT = 0.5
STANDARD_ERRORS = 3
SPREAD_FACTOR = 5
SAMPLES_FOR_SPREAD = 10
SMALLEST_CLASS = 3


@dataclass(frozen=True, eq=False)
class TrainingValues:
    """The distribution of each feature in the training samples."""

    n: Floats
    """How many samples had a value."""
    minimum: Floats
    maximum: Floats
    deviation: Floats
    lowest_class_median: Floats
    highest_class_median: Floats
    least_class_deviation: Floats

    @classmethod
    def of(cls, values: Floats, y: Ints) -> Self:
        return cls(*np.array([_summary(column, y) for column in values.T]).T)

    def how_shifted(self, feature: int, values: Floats) -> str | None:
        """How a feature's known values in a new cohort depart from these, if they do."""
        deviation, n_new = self.deviation[feature], len(values)
        if deviation == 0:
            return None
        median = np.median(values)
        low, high = self.lowest_class_median[feature], self.highest_class_median[feature]
        error = np.sqrt(1 / n_new + 1 / self.n[feature])
        if max(low - median, median - high) > deviation * (
            HARMLESS_SHIFT + STANDARD_ERRORS * error
        ):
            return f"median {median:.3g}, against {low:.3g} to {high:.3g} in the training classes"
        narrowest = self.least_class_deviation[feature] / SPREAD_FACTOR
        if (
            n_new >= SAMPLES_FOR_SPREAD
            and not narrowest <= values.std() <= deviation * SPREAD_FACTOR
        ):
            return f"standard deviation {values.std():.3g}, against {deviation:.3g} in training"
        return None

    def share_out_of_range(self, features: Ints, values: Floats) -> float:
        """The share of those features' known values that lie outside the training range."""
        values = values[:, features]
        outside = (values < self.minimum[features]) | (values > self.maximum[features])
        return float(outside.sum() / max(np.count_nonzero(~np.isnan(values)), 1))


def _summary(column: Floats, y: Ints) -> list[float]:
    is_known = ~np.isnan(column)
    if not is_known.any():
        return [0.0] * 7
    known, labels = column[is_known], y[is_known]
    classes = [known[labels == label] for label in np.unique(labels)]
    medians = [np.median(each) for each in classes]
    deviations = [each.std() for each in classes if len(each) >= SMALLEST_CLASS]
    extent = [known.min(), known.max(), known.std()]
    return [len(known), *extent, min(medians), max(medians), min(deviations, default=0.0)]
