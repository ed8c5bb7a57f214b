"""Every selector on the same folds, judged by ridge logistic regression.

    python -m benchmarks.selectors DATA_FOLDER

Each dataset and selector is a file in the cache folder
once it is done, so a run can be resumed. Delete a selector's files when it has changed.
"""

import argparse
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.many_classes import STUDIES
from featsieve.benchmark.classifiers.table import classifier
from featsieve.benchmark.cross_validation import cross_validate
from featsieve.benchmark.scores import fold_scores, mean_scores
from featsieve.benchmark.stability import stability
from featsieve.data.dataset import Dataset
from featsieve.data.folds import Folds, make_folds
from featsieve.data.problem import Batch
from featsieve.data.reading import read_dataset
from featsieve.runtime.files import cache_folder, replacing
from featsieve.runtime.tsv import read_tsv, write_tsv
from featsieve.selection.engine import run_selector, sizes
from featsieve.selection.table import ENSEMBLES, SELECTORS, selector

KS = [5, 10, 25, 50]
DEVELOPMENT = ["colon", "breast", "leukemia", "srbct", "mll", "tox171", "arcene"]
HELD_BACK = ["lymphoma", "cns", "prostate"]
FIRST_FRESH_SEED = 1000  # `panel` was designed on the simulations of seeds 0 to 3
GROUPS = {
    "The ten sets": DEVELOPMENT + HELD_BACK,
    "Development sets": DEVELOPMENT,
    "Held-back sets": HELD_BACK,
    "Simulations, fresh seeds": list(STUDIES),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="holds NAME.csv.gz, NAME.arff or NAME.zip")
    parser.add_argument("--cache", type=Path, default=cache_folder() / "selectors-benchmark")
    parser.add_argument("--selectors", nargs="+", default=[*SELECTORS, *ENSEMBLES], metavar="NAME")
    args = parser.parse_args()
    names = dict.fromkeys(["panel", "random", *args.selectors])
    datasets = [*DEVELOPMENT, *HELD_BACK, *STUDIES]
    cells = pd.concat(
        cell for name in datasets for cell in cached_cells(name, list(names), args.data, args.cache)
    )
    for title, group in GROUPS.items():
        print(f"### {title}\n\n{markdown(summary(cells[cells['dataset'].isin(group)]))}\n")
    print(f"### Each dataset\n\n{markdown(against_best_rival(cells))}")


def cached_cells(
    name: str, selectors: list[str], data: Path, cache: Path
) -> Iterator[pd.DataFrame]:
    paths = {each: cache / each / f"{name}.tsv" for each in selectors}
    if pending := [each for each, path in paths.items() if not path.exists()]:
        dataset = simulate(name) if name in STUDIES else read_dataset(find(name, data))
        folds = make_folds(dataset, folds=10, repeats=1 if name in STUDIES else 2)
        for each in pending:
            print(name, each, file=sys.stderr)
            with replacing(paths[each]) as draft:
                write_tsv(measure(name, dataset, folds, each), draft)
    for path in paths.values():
        yield read_tsv(path).astype({"k": str})


def find(name: str, folder: Path) -> Path:
    for path in sorted(folder.glob(f"{name}.*")):
        return path
    sys.exit(f"{folder} has no file {name}.*")


def simulate(name: str) -> Dataset:
    n_samples, make = STUDIES[name]
    X, y = make(np.random.default_rng(FIRST_FRESH_SEED + list(STUDIES).index(name)), n_samples)
    classes, y = np.unique(y, return_inverse=True)
    features, samples = ([str(number) for number in range(count)] for count in X.shape[::-1])
    return Dataset(X, y, classes.astype(str).tolist(), features, samples)


def measure(name: str, dataset: Dataset, folds: Folds, selector_name: str) -> pd.DataFrame:
    """The selector's rows of scores.tsv, with its stability and its time for a training set."""
    problem, method = dataset.problem, selector(selector_name)
    batch = Batch(problem, [training for training, _ in folds.splits()])
    start = time.process_time()
    selection = run_selector(method, batch, KS)
    milliseconds = 1000 * (time.process_time() - start) / len(batch)
    ks, logistic = sizes(method, KS), [classifier("logistic")]
    predictions = cross_validate(problem, folds, selector_name, selection, ks, logistic)
    return mean_scores(name, predictions, fold_scores(name, predictions)).assign(
        stability=[stability(selection.subsets(k), problem.n_features).value for k in ks],
        milliseconds=milliseconds,
    )


def summary(cells: pd.DataFrame) -> pd.DataFrame:
    """Means over the datasets, a row for each selector: those with a k, best first, then others."""
    rows = {}
    for name in cells.groupby("selector")["auc_pooled"].mean().sort_values(ascending=False).index:
        own = cells[cells["selector"] == name]
        means = own.groupby("k", sort=False).mean(numeric_only=True)
        typical = means.loc["10"] if "10" in means.index else means.iloc[0]
        rows[name] = {
            "features": "k" if len(means) > 1 else f"{typical['n_features']:.0f}",
            "`auc_pooled`": figures(means["auc_pooled"]),
            "`auc`": figures(means["auc"]),
            "stability": figures([typical["stability"]], digits=2),
            "ms": f"{own['milliseconds'].median():.0f}",
        }
    table = pd.DataFrame.from_dict(rows, orient="index").rename_axis("selector")
    return table.sort_values("features", key=lambda size: size != "k", kind="stable")


def against_best_rival(cells: pd.DataFrame) -> pd.DataFrame:
    """`panel`'s pooled AUC, and its lead over whichever selector did best at that dataset and k."""
    rows = {}
    for name, own in cells.groupby("dataset", sort=False):
        by_k = own.pivot(index="k", columns="selector", values="auc_pooled").loc[map(str, KS)]
        panel, rivals = by_k.pop("panel"), by_k
        rows[name] = {
            f"k = {k}": f"{figures([auc])} ({auc - best:+z.3f} {rival})"
            for k, auc, best, rival in zip(
                KS, panel, rivals.max(axis=1), rivals.idxmax(axis=1), strict=True
            )
        }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("dataset")


def figures(values: list[float] | pd.Series, digits: int = 3) -> str:
    return " ".join(
        f"{value:z.{digits}f}".removeprefix("0").replace("nan", "-") for value in values
    )


def markdown(table: pd.DataFrame) -> str:
    return table.to_markdown(disable_numparse=True)


if __name__ == "__main__":
    main()
