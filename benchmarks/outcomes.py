"""`PanelCox` and `PanelRegressor` beside `cv.glmnet`: accuracy, size and time, on the same folds.

Run `python -m benchmarks.outcomes DATA_FOLDER`. The folder, or one below it, has a file for each
set, such as `riboflavin.csv.gz`. Without a folder, it times the fits as the samples grow.
"""

import os
import sys
import time
from argparse import ArgumentParser
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.model_selection import GroupKFold, RepeatedKFold

from benchmarks.panel import N_FOLDS, N_REPEATS, outer_folds
from benchmarks.peers.glmnet import RSCRIPT, Fitted, cv_lasso
from benchmarks.table import print_cells, print_head
from benchmarks.timing import ONE_THREAD, best_cpu_seconds
from featsieve import Dataset, PanelCox, PanelRegressor, read_dataset
from featsieve.data.labels import survival_labels
from featsieve.outcomes.survival.concordance import concordance

SETS = [
    *("dlbcl_rosenwald", "breast_nki295", "lung_beer", "ovarian_tcga_mirna"),
    *("mcl_rosenwald", "breast_gse4335"),
    *("riboflavin", "gdsc_pd0325901", "nir_cookie_fat", "labor_proteomics", "wheat_yield"),
]
ESTIMATORS = {"survival": PanelCox, "continuous": PanelRegressor}
GROWTH_SAMPLES, GROWTH_FEATURES = (1250, 2500, 5000, 10_000, 20_000), 200


def folds_for(dataset: Dataset, patients: np.ndarray, seed: int) -> np.ndarray:
    """Stratified by the event, or grouped by patient."""
    y = dataset.y
    if dataset.kind == "survival":
        return outer_folds(y["event"], seed)
    splits = list(RepeatedKFold(n_splits=N_FOLDS, n_repeats=N_REPEATS, random_state=seed).split(y))
    if patients.max() + 1 < len(y):
        splitters = (
            GroupKFold(N_FOLDS, shuffle=True, random_state=seed + x) for x in range(N_REPEATS)
        )
        splits = [split for each in splitters for split in each.split(y, y, patients)]
    folds = np.empty((N_REPEATS, len(y)), dtype=int)
    for place, (_, rows) in enumerate(splits):
        folds[place // N_FOLDS, rows] = place % N_FOLDS
    return folds


def featsieve(dataset: Dataset, tests: list[np.ndarray], patients: np.ndarray) -> list[Fitted]:
    X, y, estimator = dataset.X, dataset.y, ESTIMATORS[dataset.kind]
    estimator().fit(X, y)  # so that loading code is not timed
    answers = []
    for is_test in tests:
        training, started = (X[~is_test], y[~is_test], patients[~is_test]), time.process_time()
        model = estimator().fit(*training)
        seconds = time.process_time() - started
        answers.append(Fitted(seconds, len(model.selected_), model.predict(X[is_test])[:, None]))
    return answers


def figures(answers: list[Fitted], y: np.ndarray, tests: list[np.ndarray]) -> list[float]:
    """The mean C over the folds, or the R² of all their predictions; the size; the seconds."""
    pairs = [(each[2][:, 0], y[rows]) for each, rows in zip(answers, tests, strict=True)]
    if y.dtype.names:
        metric = np.mean([concordance(*pair) for pair in pairs])
    else:
        metric = 1 - np.mean(np.concatenate([guess - true for guess, true in pairs]) ** 2) / y.var()
    sizes, seconds = zip(*((each.n_features, each.seconds) for each in answers), strict=True)
    return [metric, np.mean(sizes), np.median(seconds)]


def compare(folder: Path, names: list[str], seed: int) -> None:
    print_head(["set", "featsieve", "cv.glmnet", "ms a fit", "times as fast"], (3, 4))
    rows = []
    for name in names:
        dataset = read_dataset(next(folder.rglob(f"{name}.*")))
        X, y = dataset.X, dataset.y
        cells = dataset.sample_columns.get("clin_patient", range(len(y)))
        patients = np.unique(cells, return_inverse=True)[1]
        folds = folds_for(dataset, patients, seed)
        tests = [row == fold for row in folds for fold in range(N_FOLDS)]
        ours = figures(featsieve(dataset, tests, patients), y, tests)
        theirs = figures(cv_lasso(X, y, folds, patients), y, tests)
        rows.append([dataset.kind, *ours[:2], *theirs[:2], ratio := theirs[2] / ours[2]])
        print_cells([name, _cell(ours), _cell(theirs), f"{1000 * ours[2]:.0f}", f"{ratio:.1f}"])
    table = pd.DataFrame(rows).set_index(0)
    for kind, means in table.groupby(0, sort=False).mean().iterrows():
        print_cells([f"mean, {kind}", _cell(list(means)), _cell(list(means)[2:]), "", ""])
    ratios = table.iloc[:, -1]
    print(
        f"\nSpeed: {ratios.min():.1f}x at least, {np.exp(np.log(ratios).mean()):.1f}x in the mean."
    )


def growth() -> None:
    print_head(["samples", *(f"{each.__name__}, s" for each in ESTIMATORS.values())], (0, 1, 2))
    for n in GROWTH_SAMPLES:
        rng = np.random.default_rng(0)
        X = rng.normal(size=(n, GROWTH_FEATURES))
        signal = X[:, :10].sum(axis=1) / 4
        times, ends = rng.exponential(np.exp(-signal)), rng.exponential(size=n)
        labels = survival_labels(times < ends, np.minimum(times, ends)), signal + rng.normal(size=n)
        seconds = [
            best_cpu_seconds(partial(estimator().fit, X, y), budget=1.5)[0]
            for estimator, y in zip(ESTIMATORS.values(), labels, strict=True)
        ]
        print_cells([f"{n:,}", *(f"{each:.2f}" for each in seconds)])


def _cell(figures: list[float]) -> str:
    return f"{figures[0]:.3f} ({figures[1]:.1f})"


def main() -> int:
    parser = ArgumentParser(prog="python -m benchmarks.outcomes", description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--sets", nargs="+", default=SETS)
    parser.add_argument("--seed", type=int, default=0, help="of the outer folds")
    args = parser.parse_args()
    os.environ.update(ONE_THREAD)
    if args.folder is None:
        growth()
    elif RSCRIPT.exists():
        compare(args.folder, args.sets, args.seed)
    else:
        parser.error("glmnet is absent. Run benchmarks/install_peers.sh.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
