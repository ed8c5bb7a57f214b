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
TIMES_WIDER, TIMES_NARROWER = 5, 10
# In a smaller cohort spread means little, and one feature's median may be just an outlier.
ENOUGH_SAMPLES = 10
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

    def shift_in_words(self, values: Floats, names: list[str], numeric: Ints) -> str | None:
        """How the `numeric` columns of a new cohort's values depart from these, if they do."""
        shifted = {
            names[feature]: how
            for feature in numeric
            if (how := self._how_shifted(feature, values[:, feature]))
        }
        if shifted and (len(values) >= ENOUGH_SAMPLES or len(shifted) > len(numeric) / 4):
            name, how = next(iter(shifted.items()))
            return f"in {len(shifted)} of {len(numeric)} features, such as '{name}': {how}"
        is_outside = ((values < self.minimum) | (values > self.maximum))[:, numeric]
        n_known = np.count_nonzero(~np.isnan(values[:, numeric]))
        if is_outside.sum() > n_known / 2:
            return (
                f"so far that {is_outside.sum()} of {n_known} values are outside the training range"
            )
        return None

    def _how_shifted(self, feature: int, column: Floats) -> str | None:
        values, deviation = column[~np.isnan(column)], self.deviation[feature]
        if deviation == 0 or not len(values):
            return None
        median, spread = np.median(values), values.std()
        low, high = self.lowest_class_median[feature], self.highest_class_median[feature]
        allowed = HARMLESS_SHIFT + STANDARD_ERRORS * np.sqrt(1 / len(values) + 1 / self.n[feature])
        if max(low - median, median - high) > allowed * deviation:
            return f"median {median:.3g}, against {low:.3g} to {high:.3g} in the training classes"
        if len(values) < ENOUGH_SAMPLES:
            return None
        # Expression values have long tails, and one outlier is no change of scale.
        is_wider = np.sort(values)[1:-1].std() > deviation * TIMES_WIDER
        if is_wider or spread < self.least_class_deviation[feature] / TIMES_NARROWER:
            return f"standard deviation {spread:.3g}, against {deviation:.3g} in training"
        return None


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
