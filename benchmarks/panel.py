"""`PanelClassifier` beside `cv.glmnet`: accuracy, calibration, size and time, on the same folds.

Run `python -m benchmarks.panel DATA_FOLDER`. The folder, or one below it, has a file for each set,
such as `colon.zip` or `srbct.csv.gz`. featsieve gets each as it is.
"""

import os
import sys
import time
import warnings
from argparse import ArgumentParser
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import logit
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import RepeatedStratifiedKFold

from benchmarks.peers.glmnet import RSCRIPT, Fitted, cv_glmnet
from benchmarks.table import print_cells, print_head
from benchmarks.timing import ONE_THREAD
from featsieve import PanelClassifier, read_dataset
from featsieve.outcomes.classes.metrics import weighted_auc

DESIGN_SETS = [
    *("alizadeh", "arcene", "breast", "cns", "colon", "gordon", "leukemia", "liang"),
    *("ramaswamy", "srbct", "tox171", "yeoh"),
]
HELD_BACK_SETS = ["bittner", "chowdary", "mll", "pomeroy", "prostate"]
N_FOLDS, N_REPEATS = 5, 2


def featsieve(X: np.ndarray, y: np.ndarray, folds: np.ndarray, k: int | str) -> list[Fitted]:
    PanelClassifier(k).fit(X, y)  # so that loading code is not timed
    answers = []
    for is_test in _tests(folds):
        training, started = (X[~is_test], y[~is_test]), time.process_time()
        model = PanelClassifier(k).fit(*training)
        seconds = time.process_time() - started
        answers.append(Fitted(seconds, len(model.selected_), model.predict_proba(X[is_test])))
    return answers


PROCEDURES: dict[str, Callable[[np.ndarray, np.ndarray, np.ndarray], list[Fitted]]] = {
    "featsieve": partial(featsieve, k="auto"),
    "featsieve, k = 10": partial(featsieve, k=10),
    "lasso": partial(cv_glmnet, alpha=1),
    "elastic net": partial(cv_glmnet, alpha=0.5),
}


def outer_folds(y: np.ndarray, seed: int) -> np.ndarray:
    folds = np.empty((N_REPEATS, len(y)), dtype=int)
    splitter = RepeatedStratifiedKFold(n_splits=N_FOLDS, n_repeats=N_REPEATS, random_state=seed)
    with warnings.catch_warnings(action="ignore"):  # of classes with fewer samples than folds
        for place, (_, rows) in enumerate(splitter.split(y, y)):
            folds[place // N_FOLDS, rows] = place % N_FOLDS
    return folds


def figures(answers: list[Fitted], y: np.ndarray, folds: np.ndarray) -> dict[str, float]:
    labels = [y[is_test] for is_test in _tests(folds)]
    aucs = [
        weighted_auc(each.probabilities, own) for each, own in zip(answers, labels, strict=True)
    ]
    pooled = np.vstack([each.probabilities for each in answers])
    truth = np.eye(y.max() + 1)[np.concatenate(labels)]
    slope = np.nan
    if y.max() == 1:
        logits = logit(pooled[:, 1:].clip(1e-12, 1 - 1e-12))
        slope = LogisticRegression(C=1e6).fit(logits, truth[:, 1]).coef_.item()
    return {
        "auc": np.mean(aucs),
        "skill": 1 - ((pooled - truth) ** 2).sum() / ((truth - truth.mean(axis=0)) ** 2).sum(),
        "features": np.mean([each.n_features for each in answers]),
        "slope": slope,
        "seconds": np.median([each.seconds for each in answers]),
    }


def _tests(folds: np.ndarray) -> list[np.ndarray]:
    return [row == fold for row in folds for fold in range(N_FOLDS)]


def _print_summary(table: pd.DataFrame, ratios: pd.Series) -> None:
    print()
    print_cells(["sets", "procedure", "AUC", "Brier skill", "features", "median calibration slope"])
    print_cells(["---", "---", *["--:"] * 4])
    for title, names in {"all": list(ratios.index), "held back": HELD_BACK_SETS}.items():
        for procedure, own in table[table["set"].isin(names)].groupby("procedure", sort=False):
            means = f"{own.auc.mean():.3f}", f"{own.skill.mean():.3f}", f"{own.features.mean():.1f}"
            print_cells([title, str(procedure), *means, f"{own.slope.median():.2f}"])
    print(
        f"\nSpeed: {ratios.min():.1f}x at least, {np.exp(np.log(ratios).mean()):.1f}x in the mean."
    )


def main() -> int:
    parser = ArgumentParser(prog="python -m benchmarks.panel", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sets", nargs="+", default=DESIGN_SETS + HELD_BACK_SETS)
    parser.add_argument("--seed", type=int, default=0, help="of the outer folds")
    args = parser.parse_args()
    if not RSCRIPT.exists():
        parser.error("glmnet is absent. Run benchmarks/install_peers.sh.")
    os.environ.update(ONE_THREAD)
    print_head(["set", *PROCEDURES, "ms a fit", "times as fast as the lasso"], (5, 6))
    rows, ratios = [], {}
    for name in args.sets:
        dataset = read_dataset(next(args.folder.rglob(f"{name}.*")))
        X, y, folds = dataset.X, dataset.y, outer_folds(dataset.y, args.seed)
        own = {key: figures(run(X, y, folds), y, folds) for key, run in PROCEDURES.items()}
        rows += [{"set": name, "procedure": key, **each} for key, each in own.items()]
        seconds = own["featsieve"]["seconds"]
        ratios[name] = own["lasso"]["seconds"] / seconds
        cells = ["{auc:.3f}, {skill:.2f} ({features:.0f})".format(**each) for each in own.values()]
        print_cells([name, *cells, f"{1000 * seconds:.0f}", f"{ratios[name]:.1f}"])
    _print_summary(pd.DataFrame(rows), pd.Series(ratios))
    return 0


if __name__ == "__main__":
    sys.exit(main())
