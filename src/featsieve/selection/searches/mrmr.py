"""Minimum redundancy, maximum relevance, by the F statistic and Pearson's correlation.

The quotient form of Ding and Peng (2005), "Minimum redundancy feature selection from microarray
gene expression data".
"""

import numpy as np

from featsieve.data.problem import Batch, Floats, Ints, Problem, TrainingSet
from featsieve.runtime.kernels import kernel
from featsieve.runtime.threads import blocks, map_threads
from featsieve.selection.measures.tiles import for_each_tile
from featsieve.selection.rankers import f_test
from featsieve.selection.searches.greedy import select_forward

LEAST_CORRELATION = 0.001
"""A smaller correlation counts as this, so that the quotient stays finite."""
_CELLS_KEPT = 1 << 25


def select(batch: Batch, k: int) -> list[Ints]:
    """Add the feature with the highest F over its mean absolute correlation with those chosen."""
    relevance = batch.once(f_test.score)
    return map_threads(
        lambda place: _search(batch.problem, batch.sets[place], relevance[place], k),
        range(len(batch)),
    )


def _search(problem: Problem, training: TrainingSet, f_statistic: Floats, k: int) -> Ints:
    columns = np.flatnonzero(f_statistic > 0)
    relevance = f_statistic[columns]
    scores, redundancy = relevance.copy(), np.zeros(len(columns))
    n_seen = np.zeros(len(columns), dtype=np.int64)

    def unit_vectors(features: Ints) -> Floats:
        vectors = np.empty((len(features), len(training.rows)), dtype=np.float32)
        for_each_tile(
            problem,
            training.rows,
            columns[features],
            lambda places, values: _to_unit_vectors(values, vectors[places]),
        )
        return vectors

    # The most relevant features are compared at nearly every step, so their vectors are kept.
    # The rest of a very large matrix is read again only when it could win.
    n_kept = max(_CELLS_KEPT // len(training.rows), 1)
    kept, others = map(np.sort, np.split(np.argsort(-relevance), [n_kept]))
    kept_vectors = unit_vectors(kept)
    chosen_vectors = np.empty((min(k, len(columns)), len(training.rows)), dtype=np.float32)

    def rescore(chosen: Ints) -> None:
        newest = kept_vectors[kept == chosen[-1]]
        chosen_vectors[len(chosen) - 1] = newest if len(newest) else unit_vectors(chosen[-1:])
        state = chosen_vectors[: len(chosen)], relevance, redundancy, n_seen, scores
        best = _catch_up(kept, kept_vectors, *state, lazily=True)
        rivals = others[scores[others] != -np.inf]
        scores[rivals] = relevance[rivals] * len(chosen) / (redundancy[rivals] + LEAST_CORRELATION)
        if not (scores[rivals] >= best).any():
            return
        # Scattered columns are slow to read, so take along those that will be due soon.
        rivals = rivals[scores[rivals] >= best / 16]
        for part in blocks(len(rivals), max(n_kept // 8, 1)):
            _catch_up(rivals[part], unit_vectors(rivals[part]), *state, lazily=False)

    return select_forward(problem, training, columns, k, scores, rescore)


@kernel
def _to_unit_vectors(values: Floats, vectors: Floats) -> None:
    """Centred and of length 1, a line a feature. A missing value stands at the mean."""
    n_rows, width = values.shape
    mean, n_known, scale = np.zeros(width), np.zeros(width), np.zeros(width)
    for row in range(n_rows):
        for feature in range(width):
            is_known = not np.isnan(values[row, feature])
            mean[feature] += values[row, feature] if is_known else 0.0
            n_known[feature] += 1.0 if is_known else 0.0
    for feature in range(width):
        mean[feature] /= n_known[feature]
    for row in range(n_rows):
        for feature in range(width):
            centred = values[row, feature] - mean[feature]
            values[row, feature] = 0.0 if np.isnan(centred) else centred
            scale[feature] += values[row, feature] ** 2
    for feature in range(width):
        factor = 1 / np.sqrt(scale[feature])
        for row in range(n_rows):
            vectors[feature, row] = values[row, feature] * factor


@kernel(fastmath={"reassoc"})
def _dot(vector: Floats, other: Floats) -> np.float32:
    total = np.float32(0)
    for row in range(len(vector)):
        total += vector[row] * other[row]
    return total


@kernel
def _catch_up(
    features: Ints,
    vectors: Floats,
    chosen_vectors: Floats,
    relevance: Floats,
    redundancy: Floats,
    n_seen: Ints,
    scores: Floats,
    lazily: bool,
) -> float:
    """Rescore some features, and return their best score.

    Redundancy only grows. So if `lazily`, a feature waits for as long as it trails the best.
    """
    n_chosen, best = len(chosen_vectors), 0.0
    for place, feature in enumerate(features):
        if scores[feature] == -np.inf:
            continue
        while True:
            is_behind = n_seen[feature] < n_chosen
            least = redundancy[feature] + is_behind * LEAST_CORRELATION
            scores[feature] = relevance[feature] * n_chosen / least
            if not is_behind or (lazily and scores[feature] < best):
                break
            correlation = _dot(vectors[place], chosen_vectors[n_seen[feature]])
            redundancy[feature] += max(abs(correlation), LEAST_CORRELATION)
            n_seen[feature] += 1
        best = max(best, scores[feature])
    return best
