"""Times one Python peer, inside that peer's environment. launch.py gives the protocol.

Each function puts the data into the form that its peer wants, untimed, and returns the call.
"""

import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from benchmarks.inputs import N_SELECTED
from benchmarks.timing import best_cpu_seconds

Call = Callable[[], Any]


def relieff(X: np.ndarray, y: np.ndarray) -> Call:
    from fast_select import ReliefF

    return lambda: ReliefF(n_neighbors=10, backend="cpu", n_jobs=1).fit(X, y).feature_importances_


def multisurf(X: np.ndarray, y: np.ndarray) -> Call:
    from fast_select import MultiSURF

    return lambda: MultiSURF(backend="cpu", n_jobs=1).fit(X, y).feature_importances_


def mrmr(X: np.ndarray, y: np.ndarray) -> Call:
    import mrmrs
    import polars

    frame = polars.from_numpy(X, schema=[str(column) for column in range(X.shape[1])], orient="row")
    labels = polars.Series(y)
    return lambda: [
        int(feature.name) for feature in mrmrs.mrmr(frame, labels, N_SELECTED, "classification")
    ]


def reduct(X: np.ndarray, y: np.ndarray) -> Call:
    from skrough.algorithms.reducts import get_approx_reduct_greedy_heuristic as greedy_reducts
    from skrough.disorder_measures import entropy

    bins = X.astype(np.int64)
    return lambda: greedy_reducts(bins, y, entropy, epsilon=0.0, seed=0)[0].attrs


def main(method: str, path: str, rows: str, columns: str, budget: str) -> None:
    prepare = {peer.__name__: peer for peer in (relieff, multisurf, mrmr, reduct)}[method]
    table = np.fromfile(path, "<f8").reshape(int(rows), int(columns) + 1)
    X, y = table[:, :-1].copy(), table[:, -1].astype(np.int64)
    prepare(X[:90, :100].copy(), y[:90])()  # a corner is enough to import and compile
    seconds, answer = best_cpu_seconds(prepare(X, y), float(budget))
    print(seconds, *map(float, answer), sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
