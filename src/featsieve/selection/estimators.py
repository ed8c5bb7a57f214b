"""The selectors as scikit-learn estimators. All run the same code as the workflow."""

from collections.abc import Sequence
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils import Tags, check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from featsieve.data.arrays import Nominal, as_batch
from featsieve.data.problem import Bools
from featsieve.errors import InputError
from featsieve.runtime.methods import Method
from featsieve.runtime.parameters import check_count
from featsieve.selection.engine import run_selector, sizes
from featsieve.selection.table import selector


class _Selector(SelectorMixin, BaseEstimator):
    """What all share. A subclass names its method; its other parameters are that method's.

    Parameters
    ----------
    k : int
        How many features to keep, where the method does not decide that itself.
    nominal : mask, column numbers, column names or "all", optional
        A DataFrame's categorical and text columns are nominal in any case.
    random_state : int or RandomState
        The seed, where the method draws at random. None counts as 0.

    Attributes
    ----------
    selected_ : ndarray of int
        The chosen columns, best first.
    scores_ : ndarray of float
        Each feature's score, where the method is a ranker.
    """

    _name: ClassVar[str]

    def fit(self, X: Any, y: Any, groups: ArrayLike | None = None) -> Self:
        """Select. `groups` names each sample's patient, for methods that resample."""
        if hasattr(X, "iloc"):  # it may hold text, which `as_batch` encodes
            validate_data(self, X, y, skip_check_array=True)
        else:
            dtype = "numeric" if self.nominal is None else None
            X = validate_data(self, X, dtype=dtype, ensure_all_finite=False)
        if y is None:
            raise InputError("This selector requires y to be passed, but the target y is None.")
        k = getattr(self, "k", 1)
        k = self.n_features_in_ if k == "all" else k
        check_count("k", k)
        method = self._method()
        batch = as_batch(X, y, self.nominal, groups, self._seed())
        ks = [int(k)]
        selection = run_selector(method, batch, ks)
        self.selected_ = np.array(selection.subsets(sizes(method, ks)[0])[0], dtype=np.intp)
        if (scores := getattr(selection, "scores", None)) is not None:
            self.scores_ = scores[0]
        elif hasattr(self, "scores_"):  # an earlier fit's, by another method
            del self.scores_
        return self

    def _seed(self) -> int:
        state = getattr(self, "random_state", None)
        if isinstance(state, int | np.integer | None):
            return int(state or 0)
        return int(check_random_state(state).randint(2**31 - 1))

    def _method(self) -> Method:
        shared = ("k", "nominal", "random_state")
        params = {name: value for name, value in self.get_params().items() if name not in shared}
        return selector(self._name, **params)

    def _get_support_mask(self) -> Bools:
        check_is_fitted(self)
        return np.isin(np.arange(self.n_features_in_), self.selected_)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.target_tags.required = True
        return tags


class NamedSelector(_Selector):
    """Any of featsieve's selectors, by its name in a config, with `params` as there.

    Examples
    --------
    >>> X, y = [[5, 1], [3, 2], [4, 8], [4, 9]], [0, 0, 1, 1]
    >>> NamedSelector("kruskal_wallis", k=1).fit(X, y).selected_
    array([1])
    """

    def __init__(
        self,
        method: str = "f_test",
        k: int = 10,
        *,
        params: dict[str, Any] | None = None,
        nominal: Nominal = None,
        random_state: int = 0,
    ) -> None:
        self.method = method
        self.k = k
        self.params = params
        self.nominal = nominal
        self.random_state = random_state

    def _method(self) -> Method:
        return selector(self.method, **self.params or {})


class EnsembleSelector(_Selector):
    """The features that several selectors agree on (Vege 2012).

    Parameters
    ----------
    members : sequence of str, optional
        Selectors' names; by default the thesis's five rankers.
    merge : {"frequency", "mean", "median", "highest", "lowest", "product", "robust"}
        How their rankings become one.
    bootstraps : int
        If above 0, each member votes once for each of so many bootstrap samples.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> X, y = load_iris(return_X_y=True, as_frame=True)
    >>> EnsembleSelector(k=2).fit(X, y).get_feature_names_out().tolist()
    ['petal length (cm)', 'petal width (cm)']
    """

    _name = "ensemble"

    def __init__(
        self,
        k: int = 10,
        *,
        members: Sequence[str] | None = None,
        merge: str = "frequency",
        bootstraps: int = 0,
        nominal: Nominal = None,
        random_state: int = 0,
    ) -> None:
        self.k = k
        self.members = members
        self.merge = merge
        self.bootstraps = bootstraps
        self.nominal = nominal
        self.random_state = random_state


class RoughSetSelector(_Selector):
    """An SU filter, k-means over the features, then a rough-set reduct. It sets its own size.

    Parameters
    ----------
    threshold : float
        The symmetrical uncertainty that a feature must exceed.
    clusters : int, optional
        By default, enough for the representatives to keep the positive region.
    heuristic : {"significance", "zhong"}
        What the greedy reduct maximises.
    """

    _name = "rough_set"

    def __init__(
        self,
        *,
        threshold: float = 0.0,
        clusters: int | None = None,
        heuristic: str = "significance",
        nominal: Nominal = None,
        random_state: int = 0,
    ) -> None:
        self.threshold = threshold
        self.clusters = clusters
        self.heuristic = heuristic
        self.nominal = nominal
        self.random_state = random_state


class _TopK(_Selector):
    def __init__(self, k: int = 10, *, nominal: Nominal = None, random_state: int = 0) -> None:
        self.k = k
        self.nominal = nominal
        self.random_state = random_state


class PanelSelector(_TopK):
    """featsieve's own selector: relevant features that add to each other, for every class."""

    _name = "panel"


class MRMRSelector(_TopK):
    """Minimum redundancy, maximum relevance: F over mean absolute correlation."""

    _name = "mrmr"


class _OnBins(_Selector):
    def __init__(
        self, k: int = 10, *, discretiser: str = "mdl", bins: int = 3, nominal: Nominal = None
    ) -> None:
        self.k = k
        self.discretiser = discretiser
        self.bins = bins
        self.nominal = nominal


class JMISelector(_OnBins):
    """Joint mutual information. With `discretiser="equal_width"` it cuts `bins` bins."""

    _name = "jmi"


class CMIMSelector(_OnBins):
    """Conditional mutual information maximisation. Its parameters are `JMISelector`'s."""

    _name = "cmim"


class _OwnSize(_Selector):
    def __init__(self, *, nominal: Nominal = None) -> None:
        self.nominal = nominal


class CFSSelector(_OwnSize):
    """Correlation-based feature selection (Hall 1999). It sets its own size."""

    _name = "cfs"


class FCBFSelector(_OwnSize):
    """The fast correlation-based filter (Yu and Liu 2003). It sets its own size."""

    _name = "fcbf"


class FASTSelector(_OwnSize):
    """One feature for each cluster of a spanning tree (Song 2013). It sets its own size."""

    _name = "fast"
