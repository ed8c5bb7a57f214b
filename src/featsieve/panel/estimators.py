"""The choice and the fit as scikit-learn estimators."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils import Tags, check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from featsieve.data.arrays import Encoding, Nominal, as_batch, encode_labels, refuse_reordered
from featsieve.data.folds import all_samples_seed
from featsieve.data.labels import Labels, as_labels, has_label
from featsieve.data.problem import Floats, Ints, Problem
from featsieve.data.scales.amounts import Amounts
from featsieve.errors import InputError, suggest
from featsieve.outcomes.classes.outcome import Classes
from featsieve.outcomes.continuous.outcome import Continuous
from featsieve.outcomes.outcome import Outcome
from featsieve.outcomes.survival.concordance import concordance
from featsieve.outcomes.survival.horizon import settled_horizon
from featsieve.outcomes.survival.outcome import Survival
from featsieve.panel.covariates import Covariates
from featsieve.panel.design import Design
from featsieve.panel.fit import fit_panel
from featsieve.panel.settings import PanelSettings
from featsieve.runtime.threads import one_blas_thread

Columns = Sequence[str | int] | str | int | None


def _batch_names(batches: ArrayLike | None, n_samples: int) -> NDArray[np.str_]:
    if batches is not None and np.shape(batches) != (n_samples,):
        raise InputError(f"X has {n_samples} rows, but batches has shape {np.shape(batches)}.")
    return np.zeros(n_samples, dtype=str) if batches is None else np.asarray(batches, str)


class _PanelEstimator(BaseEstimator):
    """What all kinds of outcome share."""

    _kind: ClassVar[str]

    def __init__(
        self,
        k: int | Sequence[int] | str = PanelSettings.k,
        covariates: Columns = None,
        keep: Columns = None,
        *,
        reference: int = PanelSettings.reference,
        scale: str = PanelSettings.scale,
        nominal: Nominal = None,
        random_state: int | None = PanelSettings.seed,
    ) -> None:
        self.k = k
        self.covariates = covariates
        self.keep = keep
        self.reference = reference
        self.scale = scale
        self.nominal = nominal
        self.random_state = random_state

    def fit(
        self, X: Any, y: Any, groups: ArrayLike | None = None, batches: ArrayLike | None = None
    ) -> Self:
        """`groups` names each sample's patient, and `batches` its batch."""
        X, name = self._validated(X, reset=True), type(self).__name__
        if y is None:
            raise InputError(f"{name} requires y to be passed, but the target y is None.")
        y = self._checked(y)
        refuse_reordered(X, batches=batches)
        settings = PanelSettings.of(
            k=self.k, reference=self.reference, scale=self.scale, seed=self._seed()
        )
        batch = as_batch(X, y, self.nominal, groups, all_samples_seed(settings.seed), self._kind)
        self._encoding, outcome = Encoding.fit(X, self.nominal), self._outcome(y)
        self._covariates = self._places(X, "covariates")
        with one_blas_thread():
            self._fit = fit_panel(
                self._design(X, batch.problem, outcome, settings, batches), *batch
            )
        self.selected_ = self._fit.columns.astype(np.intp)
        self.reference_ = self._fit.reference_columns.astype(np.intp)
        return self

    def _checked(self, y: Any) -> Any:
        if not hasattr(y, "iloc") and (labels := np.asarray(y)).dtype.kind not in "OUV":
            return column_or_1d(labels, warn=True) if labels.ndim != 1 else labels
        return y

    def _outcome(self, y: Any) -> Outcome:
        raise NotImplementedError

    def _predictions(self, X: Any, adapt: bool, batches: ArrayLike | None) -> Floats:
        check_is_fitted(self)
        matrix = self._encoding.transform(self._validated(X, reset=False))
        amounts = Amounts(Problem(matrix, self._encoding.n_levels, n_classes=0))
        names = _batch_names(batches, len(matrix))
        measured = np.delete(np.arange(matrix.shape[1]), self._covariates)

        def of_batch(name: str) -> Floats:
            rows = np.flatnonzero(names == name)
            fit = self._fit.cohorts.get(self._cohorts.get(name, -1), self._fit)
            if adapt:
                fit = self._fit.adapted(amounts, rows, measured, self.scale)
            covariates = amounts.read(rows, self._covariates)
            return fit.scorer.predictions(fit.variables(amounts, rows, covariates))

        places = np.argsort(np.argsort(names, kind="stable"))
        return np.concatenate([of_batch(name) for name in np.unique(names).tolist()])[places]

    def _design(
        self,
        X: Any,
        problem: Problem,
        outcome: Outcome,
        settings: PanelSettings,
        batches: ArrayLike | None,
    ) -> Design:
        rows, kept = np.arange(len(problem.X)), self._places(X, "keep")
        measured = np.delete(np.arange(problem.n_features), self._covariates)
        if not len(measured) or np.isin(kept, self._covariates).any():
            raise InputError(
                "A covariate is no feature: X needs others, and `keep` cannot name it."
            )
        covariates = Covariates(
            problem.values(rows, self._covariates), problem.n_levels[self._covariates]
        )
        design = Design(
            Amounts(problem),
            outcome,
            settings,
            measured,
            measured,
            covariates,
            tuple(kept.tolist()),
        )
        self._cohorts: dict[str, int] = {}
        if batches is not None:
            names = _batch_names(batches, len(rows))
            design = replace(design, batches=np.unique(names, return_inverse=True)[1])
            if design.cohorts is not None:
                self._cohorts = dict(zip(names.tolist(), design.cohorts.tolist(), strict=True))
        return design

    def _validated(self, X: Any, reset: bool) -> Any:
        if hasattr(X, "iloc"):  # it may hold text, which `Encoding` numbers
            return validate_data(self, X, skip_check_array=True, reset=reset)
        dtype = "numeric" if self.nominal is None else None
        return validate_data(self, X, dtype=dtype, ensure_all_finite=False, reset=reset)

    def _places(self, X: Any, parameter: str) -> Ints:
        given = getattr(self, parameter)
        places = []
        for column in [] if given is None else np.atleast_1d(np.array(given, dtype=object)):
            names = list(map(str, getattr(X, "columns", [])))
            if column in names:
                places.append(names.index(column))
            elif isinstance(column, int | np.integer) and -X.shape[1] <= column < X.shape[1]:
                places.append(int(column) % X.shape[1])
            else:
                hint = suggest(column, names) if names else "Give column numbers."
                raise InputError(f"X has no column {column!r} for `{parameter}`. {hint}")
        return np.array([*dict.fromkeys(places)], dtype=np.int64)

    def _seed(self) -> int | None:
        if isinstance(self.random_state, int | np.integer | None):
            return self.random_state
        return int(check_random_state(self.random_state).randint(2**31 - 1))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.target_tags.required = True
        return tags


class PanelClassifier(ClassifierMixin, _PanelEstimator):
    """A small panel of features and its calibrated model, from raw values with gaps.

    It is what `find_panel` does in each of its outer folds, and then on all samples.

    Parameters
    ----------
    k : "auto", int or list of int
        The number of features, or those to choose among by an inner cross-validation.
    covariates : column names or numbers, optional
        Always in the model. Features are chosen for what they add to them.
    keep : column names or numbers, optional
        Features that the panel must hold. They count toward `k`.
    reference : int
        Normalise by this many steady features alone, so that a small assay will do.
    scale : {"auto", "counts", "proportions", "intensities", "logs", "ct", "none"}
        What the values are, which decides how they are normalised and logged.
    nominal : mask, column numbers, column names or "all", optional
        A DataFrame's categorical and text columns are nominal in any case.
    random_state : int or RandomState
        The seed of the inner folds. None counts as the default.

    Attributes
    ----------
    selected_ : ndarray of int
        The panel's columns, best first, without the covariates.
    classes_ : ndarray
        The columns of `predict_proba`.
    reference_ : ndarray of int
        The columns by which samples are normalised.

    Examples
    --------
    >>> X, y = np.random.default_rng(0).normal(size=(40, 100)), np.arange(40) % 2
    >>> X[:, 7] += 9 * y
    >>> PanelClassifier().fit(X, y).selected_
    array([7])
    """

    _kind = "classes"

    def predict_proba(
        self, X: Any, adapt: bool = False, batches: ArrayLike | None = None
    ) -> Floats:
        """Each sample's probability of each of `classes_`.

        With `adapt`, X is a new cohort on a scale of its own, or one for each of `batches`. Without
        it, a sample whose batch was in the training data is read on that batch's scale.
        """
        return self._predictions(X, adapt, batches)

    def predict(
        self, X: Any, adapt: bool = False, batches: ArrayLike | None = None
    ) -> NDArray[Any]:
        """Each sample's likeliest class."""
        labels = self.predict_proba(X, adapt, batches).argmax(axis=1)
        return self.classes_[labels]

    def _checked(self, y: Any) -> Any:
        y = super()._checked(y)
        if isinstance(y, np.ndarray) and y.dtype.kind not in "biuOU":
            check_classification_targets(y)
        return y

    def _outcome(self, y: Any) -> Outcome:
        self.classes_ = encode_labels(y)[0]
        return Classes(list(map(str, self.classes_)))


class PanelRegressor(RegressorMixin, _PanelEstimator):
    """A small panel that predicts an amount. Its parameters are those of `PanelClassifier`.

    Examples
    --------
    >>> X = np.random.default_rng(0).normal(size=(40, 100))
    >>> PanelRegressor().fit(X, 5 + 2 * X[:, 7]).selected_
    array([7])
    """

    _kind = "continuous"

    def predict(self, X: Any, adapt: bool = False, batches: ArrayLike | None = None) -> Floats:
        """Each sample's amount."""
        return self._predictions(X, adapt, batches)[:, 0]

    def predict_interval(
        self, X: Any, adapt: bool = False, batches: ArrayLike | None = None
    ) -> Floats:
        """Samples by the two ends of an interval that holds 90% of the true amounts."""
        return self._predictions(X, adapt, batches)[:, 1:]

    def _outcome(self, y: Any) -> Outcome:
        return Continuous()


class PanelCox(_PanelEstimator):
    """A small panel that predicts survival. Its parameters are those of `PanelClassifier`.

    `y` is as in scikit-survival: records of the event, as True or False, and the time. A DataFrame
    of those two columns will do. Batches are strata.

    Parameters
    ----------
    horizon : float, optional
        The time that `predict_survival` is for. By default, one by which most events are past.

    Attributes
    ----------
    selected_ : ndarray of int
        The panel's columns, best first, without the covariates.
    horizon_ : float

    Examples
    --------
    >>> X = np.random.default_rng(0).normal(size=(40, 100))
    >>> y = np.rec.fromarrays([np.arange(40) % 4 > 0, np.exp(-X[:, 7])], names="event,time")
    >>> model = PanelCox().fit(X, y)
    >>> model.selected_, model.score(X, y)
    (array([7]), 1.0)
    """

    _kind = "survival"

    def __init__(
        self,
        k: int | Sequence[int] | str = PanelSettings.k,
        covariates: Columns = None,
        keep: Columns = None,
        *,
        horizon: float | None = None,
        reference: int = PanelSettings.reference,
        scale: str = PanelSettings.scale,
        nominal: Nominal = None,
        random_state: int | None = PanelSettings.seed,
    ) -> None:
        super().__init__(
            k,
            covariates,
            keep,
            reference=reference,
            scale=scale,
            nominal=nominal,
            random_state=random_state,
        )
        self.horizon = horizon

    def predict(self, X: Any, adapt: bool = False, batches: ArrayLike | None = None) -> Floats:
        """Each sample's risk: its log hazard ratio against the average training sample."""
        return self._predictions(X, adapt, batches)[:, 0]

    def predict_survival(
        self, X: Any, adapt: bool = False, batches: ArrayLike | None = None
    ) -> Floats:
        """Each sample's probability of being without the event at `horizon_`."""
        return self._predictions(X, adapt, batches)[:, 1]

    def score(self, X: Any, y: Any) -> float:
        """Harrell's C."""
        risks, labels = self.predict(X), as_labels(y, self._kind)
        if len(risks) != len(labels):
            raise InputError(f"X has {len(risks)} rows, but y has {len(labels)}.")
        return concordance(risks[has_label(labels)], labels[has_label(labels)])

    def _checked(self, y: Any) -> Any:
        return y

    def _outcome(self, y: Any) -> Outcome:
        labels: Labels = as_labels(y, self._kind)
        self.horizon_ = settled_horizon(labels[has_label(labels)], self.horizon)
        return Survival(self.horizon_)
