"""OneR: the cross-validated accuracy of a rule that looks at one feature.

Holte (1993), Very simple classification rules perform well on most commonly used datasets.
"""

import numpy as np

from featsieve.data.problem import Batch, Floats
from featsieve.data.resampling import weka_folds
from featsieve.runtime.parameters import check_count
from featsieve.runtime.threads import blocks, map_threads
from featsieve.selection.measures.buckets import CONSTANT, FOLDS, count_right, workspace
from featsieve.selection.measures.sorting import pool_samples, sort_columns

_CELLS_AT_ONCE = 1 << 22  # over all threads, at some 70 bytes each


def score(batch: Batch, min_bucket: int = 6) -> Floats:
    """Accuracy in percent, over ten folds inside each training set.

    A bucket of numeric values stays open until its largest class has `min_bucket` samples.

    Examples
    --------
    >>> from featsieve.data.arrays import as_batch
    >>> score(as_batch([[0, 7]] * 15 + [[1, 7]] * 10, [0] * 15 + [1] * 10))
    array([[100.,  60.]])
    """
    check_count("OneR's min_bucket", min_bucket)
    problem, pool = batch.problem, batch.once(pool_samples)
    n_samples = len(pool.rows)
    # The narrower the numbers, the more features one instruction handles. Very tall data needs
    # wider ones, and has room for fewer features at once.
    whole, width = (np.int16, 128) if max(n_samples, problem.n_classes) < 2**15 else (np.int32, 16)
    labels = pool.spread([training.y for training in batch]).astype(whole)
    folds = pool.spread([weka_folds(training.y, FOLDS) for training in batch]).astype(whole)
    full_at = whole(min(min_bucket, n_samples))
    sizes, majority_rates = np.array([[len(t.y)] for t in batch]), floor(batch)[:, None]
    scores = np.empty((len(batch), problem.n_features))

    def score_block(columns: slice) -> None:
        values, samples, _ = sort_columns(problem, pool, columns)
        n_right = np.empty((len(batch), len(values)))
        room = workspace(n_samples, problem.n_classes, whole, width)
        is_nominal = problem.n_levels[columns] > 0
        by_place = values.T.copy(), samples.T.copy()
        count_right(*by_place, is_nominal, labels, folds, full_at, *room, n_right)
        scores[:, columns] = np.where(n_right == CONSTANT, majority_rates, 100 * n_right / sizes)

    most_threads = max(1, _CELLS_AT_ONCE // (n_samples * width))
    map_threads(score_block, blocks(problem.n_features, width), most_threads)
    return scores


def floor(batch: Batch) -> Floats:
    """The majority rate in percent: a rule that does no better has found nothing."""
    return np.array([100 * np.bincount(training.y).max() / len(training.y) for training in batch])
