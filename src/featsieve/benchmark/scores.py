"""The rows of scores.tsv and fold_scores.tsv, from stored predictions."""

import numpy as np
import pandas as pd

from featsieve.benchmark.predictions import Predictions
from featsieve.outcomes.classes.metrics import accuracy, weighted_auc

CELL = ["dataset", "protocol", "selector", "k", "classifier"]


def fold_scores(dataset: str, predictions: Predictions) -> pd.DataFrame:
    """A row for each k, classifier, repeat and fold. A fold that holds one class has no AUC."""
    shape = (*predictions.scores.shape[:3], predictions.n_features.shape[2])
    columns = {"n_test": np.empty(shape, int), "auc": np.empty(shape), "accuracy": np.empty(shape)}
    for repeat, fold in np.ndindex(shape[2:]):
        rows = predictions.folds[repeat] == fold
        scores, y = predictions.scores[:, :, repeat][:, :, rows], predictions.y[repeat, rows]
        columns["n_test"][..., repeat, fold] = len(y)
        columns["auc"][..., repeat, fold] = weighted_auc(scores, y)
        columns["accuracy"][..., repeat, fold] = accuracy(scores, y)
    return _table(dataset, predictions, columns, repeat=range(shape[2]), fold=range(shape[3]))


def mean_scores(dataset: str, predictions: Predictions, by_fold: pd.DataFrame) -> pd.DataFrame:
    """A row for each k and classifier. `auc` is the mean of `by_fold`; the rest pool a repeat."""
    shape = predictions.scores.shape[:2]
    fold_auc = by_fold.groupby(["k", "classifier"], sort=False)["auc"]
    repeats = list(zip(np.moveaxis(predictions.scores, 2, 0), predictions.y, strict=True))
    columns = {
        "auc": fold_auc.mean().to_numpy(),
        "auc_pooled": np.mean([weighted_auc(scores, y) for scores, y in repeats], axis=0),
        "accuracy": np.mean([accuracy(scores, y) for scores, y in repeats], axis=0),
        "auc_sd": fold_auc.std().to_numpy(),
        "n_features": np.broadcast_to(predictions.n_features.mean(axis=(1, 2))[:, None], shape),
        "empty_folds": np.broadcast_to(
            (predictions.n_features == 0).sum(axis=(1, 2))[:, None], shape
        ),
    }
    return _table(dataset, predictions, columns)


def _table(
    dataset: str, predictions: Predictions, columns: dict[str, np.ndarray], **within: range
) -> pd.DataFrame:
    cells = [[dataset], [predictions.protocol], [predictions.selector]]
    levels = [*cells, predictions.k, predictions.classifiers, *within.values()]
    index = pd.MultiIndex.from_product(levels, names=[*CELL, *within])
    return pd.DataFrame({name: a.ravel() for name, a in columns.items()}, index).reset_index()
