"""C4.5 and the rough-set classifier as scikit-learn estimators, on the workflow's own code."""

from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import (
    check_array,
    check_consistent_length,
    check_is_fitted,
    column_or_1d,
    validate_data,
)

from featsieve.benchmark.classifiers.c45 import Ties, fit_tree
from featsieve.benchmark.classifiers.rough_rules import RoughRules
from featsieve.benchmark.classifiers.split import Split
from featsieve.benchmark.classifiers.trees.text import tree_lines
from featsieve.data.arrays import Encoding, Nominal, refuse_reordered
from featsieve.data.problem import Floats, Ints, Problem, TrainingSet
from featsieve.errors import InputError


class _Classifier(ClassifierMixin, BaseEstimator):
    """Checks and encodes the input. A subclass fits and scores the encoded matrix."""

    nominal: Nominal

    def fit(self, X: Any, y: Any) -> Self:
        """Learn from `X`, in which NaN is missing. `X` and `y` are matched by position.

        A sample whose label is missing is left out.
        """
        refuse_reordered(X, y=y)
        X = self._checked(X, y=y, reset=True)
        y = column_or_1d(y, warn=True)
        check_consistent_length(X, y)
        rows = np.flatnonzero(pd.notna(y))
        if len(rows) == 0:
            raise InputError("Input y contains NaN only, so no sample has a label.")
        check_classification_targets(y[rows])
        self.classes_, labels = np.unique(y[rows], return_inverse=True)
        self.encoding_ = Encoding.fit(X, self.nominal)
        self._fit(self._problem(X), TrainingSet(rows, labels), np.arange(self.n_features_in_))
        return self

    def predict_proba(self, X: Any) -> Floats:
        """Each row's probability of each of `classes_`. A level never seen counts as missing."""
        check_is_fitted(self)
        problem = self._problem(self._checked(X, reset=False))
        return self._probabilities(problem, np.arange(len(problem.X)))

    def predict(self, X: Any) -> NDArray[Any]:
        """Each row's likeliest class."""
        likeliest = self.predict_proba(X).argmax(axis=1)
        return self.classes_[likeliest]

    def _fit(self, problem: Problem, training: TrainingSet, columns: Ints) -> None:
        raise NotImplementedError

    def _probabilities(self, problem: Problem, rows: Ints) -> Floats:
        raise NotImplementedError

    def _checked(self, X: Any, **options: Any) -> Any:
        if not hasattr(X, "iloc"):  # a DataFrame keeps its column types for `Encoding`
            dtype = "numeric" if self.nominal is None else None
            X = check_array(X, dtype=dtype, ensure_all_finite=False)
        validate_data(self, X, skip_check_array=True, **options)
        return X

    def _problem(self, X: Any) -> Problem:
        return Problem(self.encoding_.transform(X), self.encoding_.n_levels, len(self.classes_))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


class C45Classifier(_Classifier):
    """Quinlan's C4.5, release 8: gain ratio, multiway splits, fractional missing values, pruning.

    Parameters
    ----------
    confidence : float
        Lower values prune more.
    min_leaf : int
        The rows that at least two branches of a split must have.
    resolution : float
        No threshold goes between values that differ by this much or less.
    ties : {"canonical", "file_order"}
        Which of equally good features is tested. `canonical` does not depend on column order.
    nominal : mask, column numbers, column names or "all", optional
        A DataFrame's categorical and text columns are nominal in any case.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> X, y = load_iris(return_X_y=True, as_frame=True)
    >>> print(C45Classifier(min_leaf=10).fit(X[["petal width (cm)"]], y).export_text())
    petal width (cm) <= 0.6: 0 (50)
    petal width (cm) > 0.6
    |   petal width (cm) <= 1.7: 1 (54, 5 wrong)
    |   petal width (cm) > 1.7: 2 (46, 1 wrong)
    """

    def __init__(
        self,
        confidence: float = 0.25,
        min_leaf: int = 2,
        *,
        resolution: float = 0.0,
        ties: Ties = "canonical",
        nominal: Nominal = None,
    ) -> None:
        self.confidence = confidence
        self.min_leaf = min_leaf
        self.resolution = resolution
        self.ties = ties
        self.nominal = nominal

    def export_text(self) -> str:
        """The tree, a line for each branch. A leaf shows its class and its training weight."""
        check_is_fitted(self)
        numbered = [f"x{column}" for column in range(self.n_features_in_)]
        names = getattr(self, "feature_names_in_", numbered)
        return "\n".join(tree_lines(self.tree_, names, self.encoding_.levels, list(self.classes_)))

    def _fit(self, problem: Problem, training: TrainingSet, columns: Ints) -> None:
        split = Split(problem, training, training.rows[:0], columns)
        self.tree_ = fit_tree(split, self.confidence, self.min_leaf, self.resolution, self.ties)

    def _probabilities(self, problem: Problem, rows: Ints) -> Floats:
        return self.tree_.summed_probabilities(problem, rows)


class RoughSetClassifier(_Classifier):
    """Rules from a rough set's lower approximations and boundary, on MDL-discretised features.

    A row that matches no rule takes the class frequencies of the nearest rules.

    Parameters
    ----------
    nominal : mask, column numbers, column names or "all", optional
        A DataFrame's categorical and text columns are nominal in any case.

    Attributes
    ----------
    rules_ : RoughRules
        `rules_.rules()` lists them.

    Examples
    --------
    >>> X, y = [["a"], ["a"], ["b"], ["b"]], ["no", "no", "no", "yes"]
    >>> RoughSetClassifier(nominal="all").fit(X, y).predict_proba([["a"], ["b"]])
    array([[1. , 0. ],
           [0.5, 0.5]])
    """

    def __init__(self, *, nominal: Nominal = None) -> None:
        self.nominal = nominal

    def _fit(self, problem: Problem, training: TrainingSet, columns: Ints) -> None:
        self.rules_ = RoughRules.fit(problem, training, columns)

    def _probabilities(self, problem: Problem, rows: Ints) -> Floats:
        return self.rules_.class_scores(problem, rows)
