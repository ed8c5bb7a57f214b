"""MultiSURF: Relief with no count of neighbours to choose, and a good eye for interactions.

Urbanowicz, Olson, Schmitt, Meeker and Moore (2018), Benchmarking relief-based feature selection
methods for bioinformatics data mining.
"""

import numpy as np

from featsieve.data.problem import Batch, Floats, Ints
from featsieve.runtime.kernels import kernel
from featsieve.selection.measures.relief.scoring import relief_scores
from featsieve.selection.measures.relief.space import Distances, Space

_JUST_INSIDE = 1 - 1e-12  # so that rounding never lets in a sample that lies on the radius


def score(batch: Batch) -> Floats:
    """Scores from -1 to 1: a feature's mean difference from near misses, less that from near hits.

    A sample's neighbours are nearer to it than its mean distance less half a standard deviation.

    Examples
    --------
    >>> from featsieve.data.arrays import as_batch
    >>> score(as_batch([[0, 5], [1, 5], [3, 5], [4, 5]], [0, 1, 1, 0]))
    array([[0.25, 0.  ]])
    """
    return relief_scores(batch, _weigh)


def _weigh(space: Space, distances: Distances, y: Ints) -> Floats:
    weights = np.empty((len(y[distances.strip]), len(y)))
    _weigh_near(distances.table, distances.strip.start, y, weights)
    return weights


@kernel(fastmath={"reassoc"})
def _weigh_near(table: np.ndarray, first: int, y: np.ndarray, weights: np.ndarray) -> None:
    n_samples = len(y)
    for line in range(len(weights)):
        sample = first + line
        total = squares = 0.0
        for other in range(n_samples):
            total += table[line, other] * (other != sample)
        mean = total / (n_samples - 1)
        for other in range(n_samples):
            squares += (table[line, other] - mean) ** 2 * (other != sample)
        radius = (mean - np.sqrt(squares / (n_samples - 1)) / 2) * _JUST_INSIDE
        n_near = n_hits = 0
        for other in range(n_samples):
            is_near = (table[line, other] < radius) & (other != sample)
            n_near += is_near
            n_hits += is_near & (y[other] == y[sample])
        if_hit, if_miss = -1 / max(n_hits, 1), 1 / max(n_near - n_hits, 1)
        for other in range(n_samples):
            weight = if_hit if y[other] == y[sample] else if_miss
            weights[line, other] = weight if table[line, other] < radius else 0.0
        weights[line, sample] = 0.0
