"""How alike samples are, over a broad sample of their features."""

import numpy as np

from featsieve.data.dataset import Dataset
from featsieve.data.preprocessing import Preprocessing
from featsieve.data.problem import Floats, Ints
from featsieve.data.scales.amounts import Amounts
from featsieve.data.scales.cohorts import cohorts_of
from featsieve.data.scales.kinds import scale_of, spaced
from featsieve.data.scales.learning import Scaled, normalised

MOST_FEATURES = 2000
MOST_CELLS = 1 << 23
MOST_COMPARED = 2000
MOST_DEVIATIONS = 3


def profiles(dataset: Dataset) -> Floats:
    """Samples by standardised features, on the scale that they call for. No label is used.

    Each cohort is standardised by itself, so that a sample that two have measured is its own like.
    """
    amounts, (n_samples, n_features) = Amounts.of(dataset), dataset.X.shape
    by_name = dataset.problem.by_name(all_columns := np.arange(n_features))
    columns = np.sort(spaced(by_name, min(MOST_FEATURES, max(MOST_CELLS // n_samples, 50))))

    def standardised(rows: Ints) -> Floats:
        scaled = Scaled(amounts, scale_of(amounts, rows, all_columns))
        if scaled.scale.kind == "counts":
            scaled = normalised(amounts, scaled.scale, rows, all_columns)
        values = scaled.read(rows, columns)
        return Preprocessing.fit(values, dataset.n_levels[columns]).transform(values)

    batches = np.unique(dataset.batches or [""] * n_samples, return_inverse=True)[1]
    if (cohorts := cohorts_of(batches)) is None:
        terms = standardised(np.arange(n_samples))
    else:
        parts = [standardised(np.flatnonzero(cohorts == each)) for each in np.unique(cohorts)]
        terms = np.vstack(parts)[np.argsort(np.argsort(cohorts, kind="stable"))]
    return terms[:, terms.any(axis=0)].clip(-MOST_DEVIATIONS, MOST_DEVIATIONS).astype(np.float32)


def unit_rows(values: Floats) -> Floats:
    return values / np.maximum(np.linalg.norm(values, axis=1, keepdims=True), 1e-9)


class Likeness:
    """The likeness of pairs of samples, beyond what their `strata`, such as classes, explain."""

    def __init__(self, values: Floats, strata: Ints) -> None:
        self._rows = np.sort(np.random.default_rng(0).permutation(len(strata))[:MOST_COMPARED])
        values, y = values[self._rows], strata[self._rows]
        self._is_member = (y[:, None] == np.unique(y)).astype(np.float32)
        residuals = unit_rows(self._within_strata(values))
        self._pairs = residuals @ residuals.T
        np.fill_diagonal(self._pairs, 0)
        # Taking out a stratum's mean has made its samples a little unlike each other.
        for rows in map(np.flatnonzero, self._is_member.T):
            own = np.ix_(rows, rows)
            self._pairs[own] -= self._pairs[own].sum() / max(len(rows) * (len(rows) - 1), 1)
        np.fill_diagonal(self._pairs, 0)
        self._deviation = np.sqrt((self._pairs**2).sum() / max(len(y) * (len(y) - 1), 1))

    def z_score(self, levels: Ints) -> float:
        """How much more alike samples that share a level are than others, in standard errors."""
        own = levels[self._rows]
        # Only as far as the levels differ within a stratum can they show anything.
        added = self._within_strata((own[:, None] == np.unique(own)).astype(np.float32))
        weights = np.triu(added @ added.T, 1)
        error = self._deviation * np.linalg.norm(weights)
        return float((weights * self._pairs).sum() / error) if error > 1e-5 else 0.0

    def z_score_beside_neighbours(self, levels: Ints) -> float:
        """Likewise, against samples of the next level. Those below 0 have no level.

        People of 61 are like each other, but as like those of 62. Patient 61 is not.
        """
        (same, n_same), (beside, n_beside) = self._among(levels, 0), self._among(levels, 1)
        if not (n_same and n_beside and self._deviation > 1e-6):
            return 0.0
        return (same - max(beside, 0)) / self._deviation / (1 / n_same + 1 / n_beside) ** 0.5

    def _within_strata(self, values: Floats) -> Floats:
        return values - self._is_member @ (
            (self._is_member / self._is_member.sum(axis=0)).T @ values
        )

    def _among(self, levels: Ints, apart: int) -> tuple[float, float]:
        """The mean likeness of the pairs whose levels are so far apart, and their number."""
        own = levels[self._rows]
        is_pair = np.triu(
            (np.abs(own[:, None] - own) == apart) & (np.minimum.outer(own, own) >= 0), 1
        )
        return float(self._pairs[is_pair].sum() / max(is_pair.sum(), 1)), float(is_pair.sum())
