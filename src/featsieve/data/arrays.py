"""Arrays and DataFrames from Python callers, turned into the form that methods take."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from featsieve.data.dataset import alphabetical_places
from featsieve.data.labels import as_labels, has_label, refuse_unusable
from featsieve.data.limits import is_too_large
from featsieve.data.problem import Batch, Bools, Floats, Ints, Problem, TrainingSet
from featsieve.errors import InputError
from featsieve.runtime.threads import blocks, map_threads

Nominal = ArrayLike | Sequence[str] | None
"""A mask, column numbers, a DataFrame's column names, or "all"."""


@dataclass(frozen=True)
class Encoding:
    """Which columns are nominal, and the number that each of their values gets."""

    n_levels: Ints
    levels: dict[int, list[Any]]

    @classmethod
    def fit(cls, X: Any, nominal: Nominal = None) -> "Encoding":
        """A DataFrame's categorical and text columns are nominal, with those that are named."""
        X = _as_table(X)
        declared = getattr(nominal, "n_levels", None)
        levels = {
            int(column): _levels(_column(X, column), 0 if declared is None else declared[column])
            for column in np.flatnonzero(_nominal_mask(X, nominal))
        }
        n_levels = np.zeros(X.shape[1], dtype=np.int64)
        n_levels[list(levels)] = [max(len(values), 1) for values in levels.values()]
        return cls(n_levels, levels)

    def transform(self, X: Any) -> Floats:
        """The matrix, not copied if it is fit for use. A level never seen becomes missing."""
        X = _as_table(X)
        if not self.levels:
            return _as_floats(X)
        matrix = np.empty(X.shape)
        numeric = np.flatnonzero(self.n_levels == 0)
        matrix[:, numeric] = _as_floats(_column(X, numeric))
        for column, values in self.levels.items():
            matrix[:, column] = _codes(_column(X, column), values)
        return matrix


def as_batch(
    X: Any,
    y: Any,
    nominal: Nominal = None,
    groups: ArrayLike | None = None,
    seed: int = 0,
    kind: str = "classes",
) -> Batch:
    """One training set of all labelled rows. `X` and `y` are matched by position."""
    refuse_reordered(X, y=y, groups=groups)
    X = _as_table(X)
    encoding = Encoding.fit(X, nominal)
    matrix = encoding.transform(X)
    classes, codes = encode_labels(y) if kind == "classes" else ((), as_labels(y, kind))
    for name, values in {"y": codes, "groups": groups}.items():
        if values is not None and np.shape(values) != matrix.shape[:1]:
            raise InputError(f"X has {len(matrix)} rows, but {name} has shape {np.shape(values)}.")
    rows = np.flatnonzero(has_label(codes))
    if kind != "classes":
        refuse_unusable(codes[rows], "y")
    elif len(classes) < 2:
        raise InputError("y has only one class. Selecting features takes at least two.")
    names = [str(name) for name in X.columns] if _is_frame(X) else []
    has_names = len(set(names)) == X.shape[1] and X.columns.dtype.kind == "O"
    problem = Problem(
        matrix,
        encoding.n_levels,
        len(classes),
        groups=None if groups is None else np.unique(groups, return_inverse=True)[1],
        name_order=alphabetical_places(names) if has_names else None,
    )
    return Batch(problem, [TrainingSet(rows, codes[rows], seed)])


def refuse_reordered(X: Any, **others: Any) -> None:
    """Rows go by position, as in scikit-learn. The same index in another order is surely a slip."""
    for name, other in others.items():
        if not (_is_frame(X) and _is_frame(other)) or X.index.equals(other.index):
            continue
        if len(X) == len(other) and set(X.index) == set(other.index):
            raise InputError(
                f"X and {name} have the same index in another order, and rows are matched by "
                f"position. Pass {name}.loc[X.index], or {name}.to_numpy() if the order is right."
            )


def encode_labels(y: Any) -> tuple[NDArray[Any], Ints]:
    """The classes, sorted or in a Categorical's order, and each label's number; -1 if missing."""
    labels = np.asarray(y)
    if labels.dtype.kind == "U" and "nan" in labels:  # NumPy spells out a NaN among words
        labels = np.asarray(y, dtype=object)
    if labels.ndim == 2 and labels.shape[1] == 1:
        labels = labels[:, 0]
    if labels.ndim != 1:
        raise InputError(f"y must hold one label for each sample, but has shape {labels.shape}.")
    if labels.dtype.kind in "biuSU" and not _is_categorical(y):
        return np.unique(labels, return_inverse=True)
    import pandas as pd

    categorical = pd.Categorical(y if _is_categorical(y) else labels).remove_unused_categories()
    classes = categorical.categories.to_numpy()
    if classes.dtype.kind == "f" and np.any(classes != np.round(classes)):
        raise InputError("y is continuous, and this takes classes. PanelRegressor takes amounts.")
    return classes, categorical.codes.astype(np.int64)


def _is_frame(X: Any) -> bool:
    return hasattr(X, "iloc")


def _is_categorical(values: Any) -> bool:
    return getattr(getattr(values, "dtype", None), "name", "") == "category"


def _as_table(X: Any) -> Any:
    if isinstance(X, np.ma.MaskedArray):
        X = np.where(X.mask, np.nan, X.data)
    elif not _is_frame(X):
        X = X.toarray() if hasattr(X, "toarray") else np.asarray(X)
    if X.ndim != 2 or 0 in X.shape:
        raise InputError(f"X must be a table of samples by features, but has shape {X.shape}.")
    return X


def _column(X: Any, column: Any) -> Any:
    return X.iloc[:, column] if _is_frame(X) else X[:, column]


def _nominal_mask(X: Any, nominal: Nominal) -> Bools:
    mask = np.zeros(X.shape[1], dtype=bool)
    if _is_frame(X):
        mask[:] = [
            dtype.kind in "OSU" and not _holds_boxed_numbers(_column(X, column))
            for column, dtype in enumerate(X.dtypes)
        ]
    if isinstance(nominal, str) and nominal == "all":
        return ~np.zeros_like(mask)
    named = np.atleast_1d([] if nominal is None else nominal)
    if named.dtype.kind in "OU":
        columns = np.asarray(X.columns if _is_frame(X) else [])
        if absent := sorted(set(named.tolist()) - set(columns.tolist())):
            raise InputError(f"`nominal` names columns that X does not have: {absent}.")
        named = np.isin(columns, named)
    if named.dtype.kind in "iu" and len(set(named.tolist())) < len(named):
        raise InputError("`nominal` repeats a column number. A mask must be True and False.")
    try:
        mask[named if named.size else []] = True
    except IndexError as error:
        raise InputError(f"`nominal` does not fit X's {len(mask)} columns: {error}.") from error
    return mask


def _holds_boxed_numbers(column: Any) -> bool:
    """Turning a DataFrame that has any text makes every column's type `object`."""
    from pandas.api.types import infer_dtype

    return infer_dtype(column) in ("floating", "integer", "mixed-integer-float", "integer-na")


def _levels(values: Any, n_declared: int) -> list[Any]:
    if n_declared:
        return list(range(n_declared))
    if _is_numbers(values):
        return np.unique(values[~np.isnan(values)]).tolist()
    import pandas as pd

    return list(pd.Categorical(values).categories)


def _codes(values: Any, levels: list[Any]) -> Floats:
    number_of = {level: float(number) for number, level in enumerate(levels)}
    return np.array([number_of.get(value, np.nan) for value in values.tolist()])


def _is_numbers(values: Any) -> bool:
    return isinstance(values, np.ndarray) and values.dtype.kind in "biuf"


def _as_floats(X: Any) -> Floats:
    dtypes = set(X.dtypes) if _is_frame(X) else {X.dtype}
    try:
        if np.dtype(object) in dtypes:
            import pandas as pd

            X = np.where(pd.isna(X), np.nan, X)
        elif _is_frame(X):
            single = all(dtype == np.float32 for dtype in dtypes)
            X = X.to_numpy(dtype=np.float32 if single else np.float64, na_value=np.nan)
        matrix = X if X.dtype in (np.float32, np.float64) else X.astype(np.float64)
    except ValueError as error:
        raise InputError(
            f"X is not numeric: {error}. Name its text columns in `nominal`."
        ) from error
    stretches = blocks(len(matrix), max(1, 2**18 // max(matrix.shape[1], 1)))
    map_threads(partial(_refuse_too_large, matrix), stretches)
    return matrix


def _refuse_too_large(matrix: Floats, rows: slice) -> None:
    if (is_refused := is_too_large(matrix[rows])).any():
        row, column = np.argwhere(is_refused)[0] + (rows.start, 0)
        value = matrix[row, column]
        raise InputError(
            f"X holds {'infinity' if np.isinf(value) else value} at row {row}, column "
            f"{column}, which is too large to compute with. Correct it, or put NaN for missing."
        )
