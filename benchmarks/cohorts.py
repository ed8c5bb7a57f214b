"""`PanelClassifier` beside `cv.glmnet` on a cohort that neither has seen, each left out in turn.

Run `python -m benchmarks.cohorts DATA_FOLDER`. The folder, or one below it, has a file for each
collection, with a column `cohort`. featsieve gets it as it is. glmnet gets logs of proportions, and
each cohort standardised.
"""

import os
import sys
import time
from argparse import ArgumentParser
from pathlib import Path

import numpy as np

from benchmarks.peers.glmnet import RSCRIPT, Fitted, cv_glmnet
from benchmarks.table import print_cells, print_head
from benchmarks.timing import ONE_THREAD
from featsieve import PanelClassifier, read_dataset
from featsieve.outcomes.classes.metrics import weighted_auc

COLLECTIONS = ["crc_metaphlan_5cohorts", "er_4platforms", "stemcells_4studies"]
N_SEEDS = 3


def featsieve(X: np.ndarray, y: np.ndarray, cohorts: np.ndarray, seed: int) -> list[Fitted]:
    answers = []
    for is_test in cohorts == np.unique(cohorts)[:, None]:
        started, model = time.process_time(), PanelClassifier(random_state=seed)
        model.fit(X[~is_test], y[~is_test], batches=cohorts[~is_test])
        seconds, risks = time.process_time() - started, model.predict_proba(X[is_test], adapt=True)
        answers.append(Fitted(seconds, len(model.selected_), risks))
    return answers


def glmnet(X: np.ndarray, y: np.ndarray, cohorts: np.ndarray) -> list[Fitted]:
    X = np.log10(X + 1e-5) if np.mean(X == 0) > 0.5 else X.astype(float)
    for is_in in cohorts == np.unique(cohorts)[:, None]:
        X[is_in] = (X[is_in] - X[is_in].mean(axis=0)) / (X[is_in].std(axis=0) + 1e-9)
    return cv_glmnet(X, y, cohorts[None], alpha=1)


def figures(answers: list[Fitted], y: np.ndarray, cohorts: np.ndarray) -> np.ndarray:
    """AUC, accuracy and features as means over the cohorts; and the median seconds of a fit."""
    rows = []
    for cohort, (_, n_features, risks) in enumerate(answers):
        own = y[cohorts == cohort]
        rows.append([weighted_auc(risks, own), np.mean(risks.argmax(axis=1) == own), n_features])
    return np.append(np.mean(rows, axis=0), np.median([each.seconds for each in answers]))


def _print(name: str, both: np.ndarray) -> None:
    cells = ["{:.3f}, {:.3f} ({:.0f})".format(*each) for each in both]
    print_cells([name, *cells, f"{both[1, 3] / both[0, 3]:.1f}"])


def main() -> int:
    parser = ArgumentParser(prog="python -m benchmarks.cohorts", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sets", nargs="+", default=COLLECTIONS)
    args = parser.parse_args()
    if not RSCRIPT.exists():
        parser.error("glmnet is absent. Run benchmarks/install_peers.sh.")
    os.environ.update(ONE_THREAD)
    print_head(["AUC, accuracy (features)", "featsieve", "cv.glmnet", "times as fast"], (3,))
    rows = []
    for name in args.sets:
        dataset = read_dataset(next(args.folder.rglob(f"{name}.*")), batch="cohort")
        data = dataset.X, dataset.y, np.unique(dataset.batches, return_inverse=True)[1]
        own = [figures(featsieve(*data, seed), *data[1:]) for seed in range(1, N_SEEDS + 1)]
        rows.append([np.mean(own, axis=0), figures(glmnet(*data), *data[1:])])
        _print(name, np.array(rows[-1]))
    _print("mean", np.mean(rows, axis=0))
    return 0


if __name__ == "__main__":
    sys.exit(main())
