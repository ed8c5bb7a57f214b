"""A scikit-learn score function or selector, run as one of ours.

It sees a training set's raw values, with missing ones filled in from that set.
"""

import inspect
from typing import Any

import numpy as np

from featsieve.data.preprocessing import fill_values
from featsieve.data.problem import Batch, Floats, Ints, Problem, TrainingSet
from featsieve.errors import InputError
from featsieve.runtime.methods import Method
from featsieve.runtime.plugins import build, import_plugin, resolve_arguments

# What selectors call the number of features to keep.
_SIZE_PARAMETERS = ("k", "n_features_to_select", "max_features", "n_features")


def as_method(name: str, path: str, arguments: dict[str, Any]) -> Method:
    """A selector follows the study's k if it has a size that `arguments` leave open."""
    params = {"plugin": path, "arguments": arguments}
    if not inspect.isclass(import_plugin(path)):
        return Method(name=name, kind="ranker", module=__name__, params=params)
    selector = build(path, arguments)
    if not hasattr(selector, "fit"):
        raise InputError(f"'{path}' is no selector: it has no `fit`.")
    size = _size_parameter(path)
    kind = "sized" if size and size not in arguments else "subset"
    return Method(name=name, kind=kind, module=__name__, params=params)


def score(batch: Batch, plugin: str, arguments: dict[str, Any]) -> Floats:
    function = import_plugin(plugin)
    takes_seed = "random_state" in inspect.signature(function).parameters
    scores = np.empty((len(batch), batch.problem.n_features))
    for row, training in zip(scores, batch, strict=True):
        keywords = {"random_state": training.seed} if takes_seed else {}
        keywords |= resolve_arguments(arguments, training.seed)
        result = function(_filled(batch.problem, training), training.y, **keywords)
        values = np.asarray(result[0] if isinstance(result, tuple) else result, dtype=float)
        if values.shape != row.shape:
            raise InputError(f"'{plugin}' must return a score for each of the {len(row)} features.")
        row[:] = np.where(np.isnan(values), -np.inf, values)
    return scores


def floor(batch: Batch) -> Floats:
    """The scale is unknown, so every score counts as a find."""
    return np.full(len(batch), -np.inf)


def select(
    batch: Batch, k: int | None = None, *, plugin: str, arguments: dict[str, Any]
) -> list[Ints]:
    size = {} if k is None else {str(_size_parameter(plugin)): k}
    subsets = []
    for training in batch:
        selector = build(plugin, arguments | size, training.seed)
        selector.fit(_filled(batch.problem, training), training.y)
        subsets.append(_kept_columns(selector, plugin, batch.problem.n_features)[:k])
    return subsets


def _size_parameter(path: str) -> str | None:
    parameters = inspect.signature(import_plugin(path)).parameters
    return next((name for name in _SIZE_PARAMETERS if name in parameters), None)


def _filled(problem: Problem, training: TrainingSet) -> Floats:
    values = problem.values(training.rows)
    np.copyto(values, fill_values(values, problem.n_levels), where=np.isnan(values))
    return values


def _kept_columns(selector: Any, path: str, n_features: int) -> Ints:
    """Best first, where the selector has scores."""
    if not hasattr(selector, "get_support"):
        # A selector passes columns through, so a row of their numbers shows which it keeps.
        kept = np.asarray(selector.transform(np.arange(n_features, dtype=float)[None]))[0]
        if not np.isin(kept, np.arange(n_features)).all():
            raise InputError(f"'{path}' is no selector: it makes new features from the old.")
        return kept.astype(np.int64)
    columns = np.flatnonzero(selector.get_support())
    scores = getattr(selector, "scores_", None)
    return columns if scores is None else columns[np.argsort(-scores[columns], kind="stable")]
