"""The Kruskal-Wallis H statistic, corrected for ties.

Kruskal and Wallis (1952), "Use of ranks in one-criterion variance analysis". H is n - 1 times the
share of the ranks' variance that the class explains. A nominal feature has no ranks, so it gets
n - 1 times its own share (Light and Margolin 1971). Without signal, both average one less than the
number of classes.
"""

import numpy as np

from featsieve.data.problem import Batch, Bools, Floats, Ints
from featsieve.runtime.kernels import kernel
from featsieve.runtime.threads import map_threads
from featsieve.selection.measures.midranks import double_ranks
from featsieve.selection.measures.sorting import ABSENT, column_blocks, pool_samples, sort_columns
from featsieve.selection.measures.variance import explained_variance


def score(batch: Batch) -> Floats:
    """H for each training set and feature, from the samples that have a value."""
    problem, pool = batch.problem, pool_samples(batch)
    labels = pool.spread([training.y for training in batch])
    has_new_rows = np.r_[True, np.diff(labels == ABSENT, axis=0).any(axis=1)]
    scores = np.empty((len(batch), problem.n_features))

    def fill(columns: slice) -> None:
        ascending = sort_columns(problem, pool, columns)
        scores[:, columns] = _statistics(*ascending, labels, has_new_rows, problem.n_classes)

    map_threads(fill, column_blocks(problem, pool))
    if (is_nominal := problem.n_levels > 0).any():
        share, n_present, _ = batch.once(explained_variance)
        np.copyto(scores, share * np.maximum(n_present - 1, 0), where=is_nominal)
    return scores


@kernel
def _statistics(
    values: Floats, samples: Ints, n_known: Ints, labels: Ints, has_new_rows: Bools, n_classes: int
) -> Floats:
    statistics = np.zeros((len(labels), len(values)))
    ranks = np.zeros(labels.shape[1], dtype=np.int32)
    n_ranked, total = 0, 0.0
    for column in range(len(values)):
        for training in range(len(labels)):
            own = labels[training]
            if has_new_rows[training]:  # permutations of the labels share their ranks
                n_ranked, total = double_ranks(
                    values[column], samples[column], n_known[column], own, ranks
                )
            between = 0.0
            for label in range(n_classes):
                rank_sum, size = 0, 0
                for sample in range(len(own)):
                    rank = ranks[sample] if own[sample] == label else 0
                    rank_sum += rank
                    size += rank != 0
                if size > 0:
                    between += (rank_sum / 2 - size * (n_ranked + 1) / 2) ** 2 / size
            if total > 0:
                statistics[training, column] = (n_ranked - 1) * between / total
    return statistics
