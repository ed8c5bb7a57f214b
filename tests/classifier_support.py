"""What the classifiers' tests share."""

import numpy as np
from support import weka

from featsieve.benchmark.classifiers.split import Split
from featsieve.benchmark.classifiers.table import classifier
from featsieve.data.problem import Problem, TrainingSet
from featsieve.runtime.methods import implementation

WEKA_PARAMS = {
    "knn": {"neighbours": 1, "missing": "farthest", "ranges": "running", "tie_tolerance": 0},
    "ib1": {"missing": "farthest", "ranges": "running", "tie_tolerance": 0},
    "c45": {"resolution": 1e-5, "ties": "file_order"},
    "naive_bayes": {"density": "rounded"},
    "random_forest": {"trees": 10, "features": "log2"},
    "logistic": {"ridge": 2e-8, "baseline": "last_class", "solver": "bfgs"},
    "svm": {"scores": "votes"},
}


def classify(name, split, **params):
    return implementation(classifier(name)).classify(split, **params)


def split_of(train, y, test, n_levels=None, n_classes=None, seed=0):
    X, y = np.vstack([train, test]), np.asarray(y)
    X = X if X.dtype == np.float32 else X.astype(float)
    X.flags.writeable = False
    n_levels = np.zeros(X.shape[1], dtype=int) if n_levels is None else np.asarray(n_levels)
    problem = Problem(X, n_levels, n_classes or int(y.max()) + 1)
    training = TrainingSet(np.arange(len(y)), y, seed)
    return Split(problem, training, np.arange(len(y), len(X)), np.arange(X.shape[1]))


def mixed_table(seed, n_train=60, n_test=8, missing=0.15, n_classes=3):
    """`split_of`'s arguments: numeric and nominal features with ties and holes, unequal classes.

    The last two features are constant and wholly missing in the training rows.
    """
    rng = np.random.RandomState(seed)  # its stream is frozen, and stored answers depend on it
    n_levels = np.array([0, 0, 0, 2, 3, 5, 0, 0])
    shares = np.arange(n_classes, 0, -1)
    y = rng.choice(n_classes, n_train + n_test, p=shares / shares.sum())
    X = np.round(rng.randn(len(y), 8) + rng.randn(n_classes, 8)[y], 1)
    X[:, 3:6] = np.floor(X[:, 3:6]) % n_levels[3:6]
    X[rng.rand(*X.shape) < missing] = np.nan
    X[:n_train, 6:] = 2.5, np.nan
    return X[:n_train], y[:n_train], X[n_train:], n_levels, n_classes


def weka_scores(name, split, folder):
    """What `weka predict` gives for the split."""
    n_levels = [*split.problem.n_levels, split.problem.n_classes]
    header = ["@relation table"]
    for column, levels in enumerate(n_levels):
        kind = "{" + ",".join(str(float(level)) for level in range(levels)) + "}"
        header.append(f"@attribute f{column} {kind if levels else 'numeric'}")
    tables = {
        folder / "train.arff": np.c_[split.whole.train, split.y],
        folder / "test.arff": np.c_[split.whole.test, np.zeros(len(split.test_rows))],
    }
    for path, table in tables.items():
        rows = [",".join(map(str, row)).replace("nan", "?") for row in table.tolist()]
        path.write_text("\n".join([*header, "@data", *rows]))
    return np.loadtxt(weka("predict", *tables, name).splitlines())
