"""Made-up studies of survival and of amounts."""

import numpy as np
import pandas as pd

from featsieve import Dataset, find_panel
from featsieve.data.labels import survival_labels

KINDS = ["survival", "continuous"]


def labels_from(signal, kind, rng):
    """The signal is the log hazard, or the amount before noise with a deviation of 1."""
    if kind == "continuous":
        return signal + rng.normal(size=len(signal))
    failures, ends = rng.exponential(np.exp(-signal)), rng.exponential(3, len(signal))
    return survival_labels(failures < ends, np.minimum(failures, ends))


def drawn(kind, n_samples=90, n_features=40, weight=1.2, seed=0):
    """The first feature raises the risk or the amount, and the second lowers it."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n_samples, n_features))
    return X, labels_from(weight * (X[:, 0] - X[:, 1]), kind, rng)


def dataset_of(X, y, **more):
    names = [f"gene{column}" for column in range(X.shape[1])]
    return Dataset(X, y, [], names, [f"s{row}" for row in range(len(y))], **more)


def quick(dataset, **settings):
    return find_panel(dataset, **{"repeats": 1, "folds": 3, "permutations": 99} | settings)


def write_study(path, X, y, **columns):
    """With the columns months and status, or dose."""
    outcome = {"dose": y}
    if y.dtype.names:
        outcome = {"months": y["time"], "status": np.where(y["event"], "1:DECEASED", "0:LIVING")}
    about = {"sample": [f"s{row}" for row in range(len(y))], **outcome, **columns}
    genes = {f"gene{place}": values for place, values in enumerate(X.T)}
    pd.DataFrame(about | genes).to_csv(path, index=False)
    return path


def reading(kind):
    return {"time": "months", "event": "status"} if kind == "survival" else {"target": "dose"}


def flags(kind):
    return [word for name, value in reading(kind).items() for word in (f"--{name}", value)]
