"""Pearson's correlation with an amount, as the F statistic of its test: the square of t."""

import numpy as np

from featsieve.data.problem import Batch, Floats
from featsieve.selection.measures.trend import by_feature, explained_share
from featsieve.selection.rankers.f_test import LEAST_UNEXPLAINED


def score(batch: Batch) -> Floats:
    return by_feature(batch, _f_statistic)


def _f_statistic(values: Floats, y: Floats) -> Floats:
    share, freedom = explained_share(values, y), (~np.isnan(values)).sum(axis=0) - 2
    return share / np.maximum(1 - share, LEAST_UNEXPLAINED) * np.maximum(freedom, 0)
