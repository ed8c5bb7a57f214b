"""Do the safeguards hold? Studies whose design alone would give a false panel, and then real ones.

Each study is a file that is read and given to `find_panel` with no option, as a user would. Run
`python -m benchmarks.traps --help`.
"""

import sys
import tempfile
from argparse import ArgumentParser
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.random import Generator

from featsieve import PanelResult, find_panel, read_dataset
from featsieve.runtime.seeds import derive_seed

N_FEATURES = 500
N_MARKERS = 8
MOST_ANNOUNCED = 0.07


def _table(X: np.ndarray, y: np.ndarray, **columns: object) -> pd.DataFrame:
    described = pd.DataFrame({"class": np.array(["control", "case"])[y], **columns})
    return described.join(pd.DataFrame(X).add_prefix("gene"))


def _normal(rng: Generator, y: np.ndarray, shift: float) -> np.ndarray:
    X = rng.normal(size=(len(y), N_FEATURES))
    X[:, :N_MARKERS] += shift * y[:, None]
    return X


def copies(rng: Generator, shift: float, likeness: float = 0.7) -> pd.DataFrame:
    """20 patients with 4 samples each, and no column that says so."""
    patient, y = np.arange(80) // 4, np.arange(20) % 2
    own = likeness**0.5 * _normal(rng, y, 1.6 * shift / likeness**0.5)[patient]
    return _table(own + (1 - likeness) ** 0.5 * rng.normal(size=own.shape), y[patient])


def patients(rng: Generator, shift: float) -> pd.DataFrame:
    """Likewise with a column, where a patient's samples are too unlike to pass for copies."""
    table = copies(rng, shift, likeness=0.15)
    table.insert(1, "fish", [f"F{row // 4}" for row in range(80)])
    return table


def depth(rng: Generator, shift: float) -> pd.DataFrame:
    """Counts, three times as deep in the cases. One gene has a third of the reads."""
    y = (np.arange(60) < 22).astype(int)
    means = np.r_[np.full(N_MARKERS, 200.0), rng.lognormal(2.5, 2, N_FEATURES - N_MARKERS)]
    means[-1] = means.sum() / 2
    depths = np.where(y, 3, 1) * rng.lognormal(0, 0.25, 60)
    return _table(rng.poisson(means * depths[:, None] * np.exp(0.4 * _normal(rng, y, shift))), y)


def estimated_counts(rng: Generator, shift: float) -> pd.DataFrame:
    """Likewise with fractions, as salmon gives."""
    table = depth(rng, shift)
    counts = table.iloc[:, 1:]
    return table[["class"]].join((counts * rng.uniform(0.85, 1.15, counts.shape)).round(3))


def loading(rng: Generator, shift: float) -> pd.DataFrame:
    """Intensities, with 40% more material in the cases."""
    y = np.arange(60) % 2
    levels = rng.normal(14, 2, N_FEATURES) + (0.5 * y + rng.normal(0, 0.2, 60))[:, None]
    return _table(np.exp2(levels + 0.6 * _normal(rng, y, shift)).round(1), y)


def batch(rng: Generator, shift: float) -> pd.DataFrame:
    """Two freezers, each of which holds four fifths of one class."""
    y = np.arange(80) % 2
    freezer = np.where(rng.random(80) < 0.8, y, 1 - y)
    X = _normal(rng, y, shift) + rng.normal(0, 0.7, (2, N_FEATURES))[freezer]
    return _table(X, y, freezer=np.array(["north", "south"])[freezer])


def record_number(rng: Generator, shift: float) -> pd.DataFrame:
    """A file that is sorted by class, with a rising number."""
    y = np.arange(60) // 30
    return _table(_normal(rng, y, shift), y, Lfd=1000 + rng.integers(1, 40, 60).cumsum())


TRAPS: dict[str, Callable[[Generator, float], pd.DataFrame]] = {
    trap.__name__: trap
    for trap in (patients, copies, depth, estimated_counts, loading, batch, record_number)
}


def study(table: pd.DataFrame, **settings: object) -> PanelResult:
    with tempfile.TemporaryDirectory() as folder:
        table.to_csv(file := Path(folder, "study.csv"), index=False, float_format="%.6g")
        return find_panel(read_dataset(file), **settings)


def figures(name: str, shift: float, n_studies: int, **settings: object) -> dict[str, float]:
    markers, rows = {f"gene{column}" for column in range(N_MARKERS)}, []
    for number in range(n_studies):
        table = TRAPS[name](np.random.default_rng(derive_seed(0, name, number)), shift)
        result = study(table, **settings)
        leading = np.mean([feature in markers for feature in result.attempt.features[:3]] or [0])
        rows.append({"announced": result.has_panel, "auc": result.estimate.value, "real": leading})
    return pd.DataFrame(rows).mean().to_dict()


def main() -> int:
    parser = ArgumentParser(prog="python -m benchmarks.traps", description=__doc__)
    parser.add_argument("--traps", nargs="+", choices=TRAPS, default=list(TRAPS))
    parser.add_argument("--studies", type=int, default=200, help="a tenth as many with signal")
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    print("trap\tfalse panels\tAUC\twith signal: panels\tAUC\tmarkers among the first three")
    missed = []
    for name in args.traps:
        null = figures(name, 0, args.studies, repeats=args.repeats)
        real = figures(name, 1.5, max(args.studies // 10, 1), repeats=args.repeats)
        shown = null["announced"], null["auc"], *real.values()
        print(name, *(f"{figure:.3f}" for figure in shown), sep="\t", flush=True)
        missed += [name] * (null["announced"] > MOST_ANNOUNCED)
    if missed:
        print(f"Missed the target: {', '.join(missed)}", file=sys.stderr)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
