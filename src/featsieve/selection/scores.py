"""Plain score functions, `f(X, y, nominal=None) -> scores`, as `SelectKBest` takes them.

`X` is an array or DataFrame of samples by features, with NaN for missing. `nominal` is a mask,
column numbers, column names or "all"; a DataFrame's categorical and text columns are nominal too.
Higher scores are better, and none is NaN. Further keywords are the ranker's parameters.
"""

from collections.abc import Sequence
from typing import Any

from featsieve.data.arrays import Nominal, as_batch
from featsieve.data.problem import Floats
from featsieve.runtime.methods import implementation
from featsieve.selection.table import SELECTORS, THESIS_RANKERS, ranker, refuse_other_outcome


def score_features(
    X: Any, y: Any, methods: Sequence[str] = tuple(THESIS_RANKERS), nominal: Nominal = None
) -> dict[str, Floats]:
    """The scores of several rankers, by name. They share what work they can.

    Examples
    --------
    >>> scores = score_features([[1], [2], [3], [4]], [0, 0, 1, 1], ["info_gain", "f_test"])
    >>> scores["f_test"].round(6)
    array([8.])
    """
    rankers = {name: ranker(name) for name in methods}
    kind = SELECTORS[methods[0]].outcomes[0] if rankers else "classes"
    for method in rankers.values():
        refuse_other_outcome(method, kind)
    batch = as_batch(X, y, nominal, kind=kind)
    return {name: implementation(method).score(batch)[0] for name, method in rankers.items()}


def info_gain(X: Any, y: Any, nominal: Nominal = None, **params: Any) -> Floats:
    """Information gain in bits, after MDL discretisation.

    Examples
    --------
    >>> info_gain([[1], [2], [3], [4], [5], [6]], [0, 0, 0, 1, 2, 2]).round(3)
    array([1.459])
    """
    return _score("info_gain", X, y, nominal, params)


def gain_ratio(X: Any, y: Any, nominal: Nominal = None, **params: Any) -> Floats:
    """Information gain over the entropy of the discretised feature."""
    return _score("gain_ratio", X, y, nominal, params)


def symmetrical_uncertainty(X: Any, y: Any, nominal: Nominal = None, **params: Any) -> Floats:
    """Information gain over the mean of the discretised feature's and the class's entropy."""
    return _score("symmetrical_uncertainty", X, y, nominal, params)


def relieff(X: Any, y: Any, nominal: Nominal = None, **params: Any) -> Floats:
    """ReliefF: how much more a feature differs from near misses than from near hits."""
    return _score("relieff", X, y, nominal, params)


def multisurf(X: Any, y: Any, nominal: Nominal = None, **params: Any) -> Floats:
    """MultiSURF: ReliefF with each sample's own radius in place of a number of neighbours."""
    return _score("multisurf", X, y, nominal, params)


def one_r(X: Any, y: Any, nominal: Nominal = None, **params: Any) -> Floats:
    """The cross-validated accuracy, in percent, of a rule on that feature alone."""
    return _score("one_r", X, y, nominal, params)


def f_test(X: Any, y: Any, nominal: Nominal = None, **params: Any) -> Floats:
    """The F statistic of a one-way analysis of variance."""
    return _score("f_test", X, y, nominal, params)


def kruskal_wallis(X: Any, y: Any, nominal: Nominal = None, **params: Any) -> Floats:
    """The Kruskal-Wallis H statistic."""
    return _score("kruskal_wallis", X, y, nominal, params)


def _score(name: str, X: Any, y: Any, nominal: Nominal, params: dict[str, Any]) -> Floats:
    return implementation(ranker(name)).score(as_batch(X, y, nominal), **params)[0]
