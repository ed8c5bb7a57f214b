"""A scikit-learn classifier, run as one of ours, on filled-in and one-hot encoded features."""

from dataclasses import replace
from typing import Any

import numpy as np

from featsieve.benchmark.classifiers.split import Split
from featsieve.data.preprocessing import Preprocessing
from featsieve.data.problem import Floats
from featsieve.errors import InputError
from featsieve.runtime.methods import Method
from featsieve.runtime.plugins import build


def as_method(name: str, path: str, arguments: dict[str, Any], standardise: bool) -> Method:
    model = build(path, arguments)
    if not (hasattr(model, "fit") and hasattr(model, "predict")):
        raise InputError(f"'{path}' is no classifier: it needs `fit` and `predict`.")
    params = {"plugin": path, "arguments": arguments, "standardise": standardise}
    return Method(name=name, kind="plugin", module=__name__, params=params)


def classify(split: Split, plugin: str, arguments: dict[str, Any], standardise: bool) -> Floats:
    """Its probabilities; failing those its decision values; failing those its predictions."""
    train, test, n_levels = split.whole
    fitted = Preprocessing.fit(train, n_levels)
    if not standardise:
        fitted = replace(fitted, mean=np.zeros_like(fitted.mean), scale=np.ones_like(fitted.scale))
    # Some libraries insist on classes numbered without a gap.
    present, y = np.unique(split.y, return_inverse=True)
    model = build(plugin, arguments, split.training.seed)
    model.fit(fitted.transform(train), y)
    test = fitted.transform(test)
    scores = np.zeros((len(test), split.problem.n_classes))
    if hasattr(model, "predict_proba"):
        scores[:, present] = model.predict_proba(test)
    elif hasattr(model, "decision_function"):
        margins = model.decision_function(test)
        scores[:] = np.finfo(float).min
        scores[:, present] = np.c_[-margins, margins] if margins.ndim == 1 else margins
    else:
        scores[np.arange(len(test)), present[model.predict(test)]] = 1
    return scores
