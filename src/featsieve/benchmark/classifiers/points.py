"""A split's rows as points for a linear model, in no more dimensions than the model can use."""

from functools import partial

import numpy as np

from featsieve.benchmark.classifiers.split import Block, Split
from featsieve.data.preprocessing import Preprocessing, Scaling
from featsieve.data.problem import Floats


def design_matrices(split: Split, scaling: Scaling) -> tuple[Floats, Floats]:
    """The training and the test rows, preprocessed.

    Where columns far outnumber rows, both are given in a basis of the training rows' span. That
    keeps every inner product with a training row, so a model with an L2 penalty is the same.
    """
    n_train = len(split.y)
    if len(split.columns) <= 2 * n_train:
        return _preprocessed(split.whole, scaling)
    products = split.sum_over_blocks(partial(_inner_products, scaling=scaling))
    variances, axes = np.linalg.eigh(products[:n_train])
    is_spanned = variances > 1e-12 * variances[-1]
    points = products @ (axes[:, is_spanned] / np.sqrt(variances[is_spanned]))
    return points[:n_train], points[n_train:]


def _preprocessed(block: Block, scaling: Scaling) -> tuple[Floats, Floats]:
    fitted = Preprocessing.fit(block.train, block.n_levels, scaling)
    return fitted.transform(block.train), fitted.transform(block.test)


def _inner_products(block: Block, scaling: Scaling) -> Floats:
    train, test = _preprocessed(block, scaling)
    return np.concatenate((train @ train.T, test @ train.T))
