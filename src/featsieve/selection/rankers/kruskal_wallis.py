"""The Kruskal-Wallis H statistic, corrected for ties.

Kruskal and Wallis (1952), "Use of ranks in one-criterion variance analysis". H is n - 1 times the
share of the ranks' variance that the class explains. A nominal feature has no ranks, so it gets
n - 1 times its own share (Light and Margolin 1971). Without signal, both average one less than the
number of classes.
"""

import numpy as np

from featsieve.data.problem import Batch, Floats, Ints
from featsieve.runtime.kernels import kernel
from featsieve.runtime.threads import map_threads
from featsieve.selection.measures.sorting import ABSENT, column_blocks, pool_samples, sort_columns
from featsieve.selection.measures.variance import explained_variance


def score(batch: Batch) -> Floats:
    """H for each training set and feature, from the samples that have a value."""
    problem, pool = batch.problem, pool_samples(batch)
    labels = pool.spread([training.y for training in batch])
    scores = np.empty((len(batch), problem.n_features))

    def fill(columns: slice) -> None:
        ascending = sort_columns(problem, pool, columns)
        scores[:, columns] = _statistics(*ascending, labels, problem.n_classes)

    map_threads(fill, column_blocks(problem, pool))
    if (is_nominal := problem.n_levels > 0).any():
        share, n_present, _ = batch.once(explained_variance)
        np.copyto(scores, share * np.maximum(n_present - 1, 0), where=is_nominal)
    return scores


@kernel
def _statistics(
    values: Floats, samples: Ints, n_known: Ints, labels: Ints, n_classes: int
) -> Floats:
    statistics = np.zeros((len(labels), len(values)))
    rank_sums, sizes = np.zeros(n_classes), np.zeros(n_classes)
    for column in range(len(values)):
        for training in range(len(labels)):
            n_ranked = tie_cubes = 0.0
            start = 0
            while start < n_known[column]:
                stop, n_tied = start, 0.0
                while stop < n_known[column] and values[column, stop] == values[column, start]:
                    n_tied += labels[training, samples[column, stop]] != ABSENT
                    stop += 1
                for place in range(start, stop):
                    label = labels[training, samples[column, place]]
                    if label != ABSENT:
                        rank_sums[label] += n_ranked + (n_tied + 1) / 2
                        sizes[label] += 1
                n_ranked += n_tied
                tie_cubes += n_tied * n_tied * n_tied
                start = stop

            between = 0.0
            for label in range(n_classes):
                if sizes[label] > 0:
                    excess = rank_sums[label] - sizes[label] * (n_ranked + 1) / 2
                    between += excess * excess / sizes[label]
                rank_sums[label] = sizes[label] = 0.0
            total = (n_ranked * n_ranked * n_ranked - tie_cubes) / 12
            if total > 0:
                statistics[training, column] = (n_ranked - 1) * between / total
    return statistics
