"""Do adapting, the new-cohort interval and a small assay hold? On simulated cohorts.

Run `python -m benchmarks.travel --help`.
"""

import sys
from argparse import ArgumentParser
from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.random import Generator

from featsieve import Dataset, PanelClassifier, find_panel
from featsieve.outcomes.classes.metrics import weighted_auc

N_FEATURES, N_MARKERS = 200, 10
SIGNS = np.resize([1, 1, -1, 1, -1], N_MARKERS)
SHARES = (0.1, 0.3, 0.5, 0.7, 0.9)


def cohort(
    rng: Generator, size: int, share: float, effect: float, disagreement: float = 0
) -> tuple[np.ndarray, np.ndarray]:
    """Features in modules. The markers' effects vary by `disagreement` from cohort to cohort."""
    y = rng.permutation(np.arange(size) < round(size * share)).astype(int)
    X = 0.7**0.5 * rng.normal(size=(size, N_FEATURES))
    X += 0.3**0.5 * np.tile(rng.normal(size=(size, N_FEATURES // 10)), 10)
    X[:, :N_MARKERS] += y[:, None] * SIGNS * (effect + disagreement * rng.normal(size=N_MARKERS))
    return X, y


def moved(rng: Generator, X: np.ndarray) -> np.ndarray:
    """As another platform would measure it: each feature shifted and rescaled in its own way."""
    return X * np.exp(0.4 * rng.normal(size=X.shape[1])) + 2 * rng.normal(size=X.shape[1])


def collection(
    rng: Generator, shares: Sequence[float], effect: float, size: int = 60, disagreement: float = 0
) -> Dataset:
    parts = [cohort(rng, size, share, effect, disagreement) for share in shares]
    X, y = np.vstack([moved(rng, X) for X, _ in parts]), np.concatenate([y for _, y in parts])
    genes, samples = [f"g{x}" for x in range(N_FEATURES)], [f"s{x}" for x in range(len(y))]
    sites = [f"site{row // size}" for row in range(len(y))]
    return Dataset(X, y, ["control", "case"], genes, samples, batches=sites)


def counts(rng: Generator, size: int, effect: float = 0.5) -> tuple[np.ndarray, np.ndarray]:
    """Of 1,000 genes, the same in each call, at depths that differ tenfold."""
    genes, y = np.random.default_rng(0), np.arange(size) % 2
    levels, spreads = genes.normal(5, 1.5, 1000), genes.uniform(0.15, 0.8, 1000)
    logs = levels + spreads * rng.normal(size=(size, 1000))
    logs[:, :N_MARKERS] += effect * y[:, None] * SIGNS
    return rng.poisson(np.exp(logs + rng.uniform(-1.2, 1.2, (size, 1)))).astype(float), y


def adapting(effect: float, n_studies: int, size: int = 100) -> pd.DataFrame:
    """Accuracy by the new cohort's share of cases."""
    rows = []
    for study in range(n_studies):
        rng = np.random.default_rng(study)
        model = PanelClassifier().fit(*cohort(rng, 150, 0.5, effect))
        for share in SHARES:
            X, y = cohort(rng, size, share, effect)
            calls = {
                "true shift": model.predict(X),
                "adapted": model.predict(moved(rng, X), adapt=True),
                "standardised": model.predict((X - X.mean(axis=0)) / X.std(axis=0) + _mean(effect)),
            }
            rows.append({"share": share} | {name: np.mean(x == y) for name, x in calls.items()})
    return pd.DataFrame(rows).groupby("share").mean()


def new_cohort(n_cohorts: int, effect: float, disagreement: float, n_studies: int) -> pd.Series:
    """The interval against the AUC in one more cohort, which is large."""
    rows = []
    for study in range(n_studies):
        rng = np.random.default_rng(study)
        dataset = collection(rng, np.linspace(0.1, 0.9, n_cohorts), effect, 60, disagreement)
        result = find_panel(dataset, repeats=1, folds=5, permutations=199)
        X, y = cohort(rng, 2000, rng.uniform(0.1, 0.9), effect, disagreement)
        fresh = pd.DataFrame(moved(rng, X), columns=dataset.feature_names)
        true = weighted_auc(result.attempt.predict_proba(fresh, force=True, adapt=True), y)
        new = result.summary["cohorts"]["new_cohort"]
        rows.append(
            {
                "announced": result.has_panel,
                "these cohorts": result.estimate.value,
                "new cohort": new["estimate"],
                "true": true,
                "coverage": new["low"] <= true <= new["high"],
                "width": new["high"] - new["low"],
            }
        )
    return pd.DataFrame(rows).mean()


def assay(effect: float, n_studies: int) -> pd.Series:
    """The AUC with size factors from the whole matrix, and from three reference genes."""
    rows, (X, y) = [], counts(np.random.default_rng(n_studies), 2000, effect)
    for study in range(n_studies):
        training = counts(np.random.default_rng(study), 100, effect)
        models = {f"reference {n}": PanelClassifier(reference=n).fit(*training) for n in (0, 3)}
        rows.append({name: weighted_auc(x.predict_proba(X), y) for name, x in models.items()})
    return pd.DataFrame(rows).mean()


def _mean(effect: float) -> np.ndarray:
    return np.pad(SIGNS * effect / 2, (0, N_FEATURES - N_MARKERS))


def main() -> int:
    parser = ArgumentParser(prog="python -m benchmarks.travel", description=__doc__)
    parts = ["adapting", "new_cohort", "assay"]
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    parser.add_argument("--studies", type=int, default=100, help="a fifth as many for some")
    args = parser.parse_args()
    for effect in (0.7, 1.0, 1.5) if "adapting" in args.parts else ():
        print(f"effect {effect}", adapting(effect, args.studies // 5).round(3).T, sep="\n")
    for design in [(3, 0, 0), (3, 0.6, 0), (3, 0.6, 0.5), (5, 0.6, 0.5)]:
        if "new_cohort" in args.parts:
            print(design, new_cohort(*design, args.studies).round(3).to_dict(), flush=True)
    for effect in (0.25, 0.35, 0.5) if "assay" in args.parts else ():
        print(f"effect {effect}", assay(effect, args.studies // 5).round(3).to_dict())
    return 0


if __name__ == "__main__":
    sys.exit(main())
