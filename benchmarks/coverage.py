"""Does the panel's estimate hold? Whole studies on simulated data, where the truth is known.

Each study is a call of `find_panel` with the default procedure. Its interval is then compared
with the refitted model's AUC on a large fresh sample. Run `python -m benchmarks.coverage --help`.
"""

import sys
from argparse import ArgumentParser
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from featsieve import Dataset, find_panel
from featsieve.data.folds import Splitter
from featsieve.outcomes.classes.metrics import weighted_auc
from featsieve.runtime.seeds import derive_seed

N_FEATURES = 500
N_FRESH = 4000
MODULE_SIZE = 10
PERMUTATIONS = 199
ALPHA = 0.05


@dataclass(frozen=True)
class Scenario:
    """Normal features in modules that correlate at 0.3. Some are raised in one class each."""

    patients: tuple[int, ...]
    """By class."""
    informative: int = 0
    shift: float = 0.0
    mislabelled: float = 0.0
    """The share of patients whose features are those of a class drawn at random."""
    copies: int = 1
    """Samples from each patient, which correlate at 0.8."""
    batches: int = 0
    """Each batch offsets every feature, by a normal draw with a deviation of 0.5."""

    @property
    def splitter(self) -> Splitter:
        return "batch" if self.batches else "stratified"

    def draw(self, rng: np.random.Generator, times: int = 1) -> Dataset:
        """A cohort; or `times` cohorts, each with its own patients and batches."""
        n_classes = len(self.patients)
        y = np.tile(np.arange(n_classes).repeat(self.patients), times)
        modules = rng.normal(size=(len(y), N_FEATURES // MODULE_SIZE))
        X = 0.7**0.5 * rng.normal(size=(len(y), N_FEATURES))
        X += 0.3**0.5 * np.tile(modules, MODULE_SIZE)
        patient = np.arange(len(y)).repeat(self.copies)
        if self.copies > 1:
            X = 0.8**0.5 * X[patient] + 0.2**0.5 * rng.normal(size=(len(patient), N_FEATURES))
        is_mislabelled = rng.random(len(y)) < self.mislabelled
        true_class = np.where(is_mislabelled, rng.integers(n_classes, size=len(y)), y)[patient]
        for column in range(self.informative):
            X[true_class == column % n_classes, column] += self.shift
        batch = None
        if self.batches:
            batch = patient // sum(self.patients) * self.batches + patient % self.batches
            X += 0.5 * rng.normal(size=(batch.max() + 1, N_FEATURES))[batch]
        return Dataset(
            X,
            y[patient],
            classes=_names(np.arange(n_classes)),
            feature_names=_names(np.arange(N_FEATURES)),
            sample_ids=_names(np.arange(len(X))),
            groups=_names(patient) if self.copies > 1 else None,
            batches=None if batch is None else _names(batch),
        )


SCENARIOS = {
    "null": Scenario((40, 22)),
    "null_patients": Scenario((10, 10), copies=4),
    "weak": Scenario((40, 22), 10, 0.5),
    "moderate": Scenario((40, 22), 10, 0.8),
    "strong": Scenario((40, 22), 10, 1.3),
    "one_feature": Scenario((40, 22), 1, 1.4),
    "mislabelled": Scenario((40, 22), 10, 1.5, mislabelled=0.2),
    "small": Scenario((12, 12), 10, 1.3),
    "unbalanced": Scenario((70, 10), 10, 1.0),
    "four_classes": Scenario((32, 24, 16, 8), 20, 1.0),
    "patients": Scenario((15, 15), 10, 1.0, copies=3),
    "batches": Scenario((40, 24), 10, 1.0, batches=4),
}


class Study(NamedTuple):
    auc: float
    auc_low: float
    auc_high: float
    true_auc: float
    announced: bool
    size: int


def simulate(name: str, n_studies: int, **settings: object) -> pd.DataFrame:
    """A row for each study of the scenario."""
    scenario = SCENARIOS[name]
    times = N_FRESH // (sum(scenario.patients) * scenario.copies)
    fresh = scenario.draw(np.random.default_rng(derive_seed(0, name, "fresh")), times)
    seeds = [derive_seed(0, name, study) for study in range(n_studies)]
    return pd.DataFrame(_study(scenario, seed, fresh, **settings) for seed in seeds)


def summarise(studies: pd.DataFrame) -> dict[str, float]:
    covers = studies.true_auc.between(studies.auc_low, studies.auc_high)
    return {
        "true_auc": studies.true_auc.mean(),
        "estimate": studies.auc.mean(),
        "coverage": covers.mean(),
        "too_high": (studies.true_auc < studies.auc_low).mean(),
        "width": (studies.auc_high - studies.auc_low).mean(),
        "features": studies["size"].mean(),
        "announced": studies.announced.mean(),
        "coverage_if_announced": covers[studies.announced].mean(),
    }


def _study(scenario: Scenario, seed: int, fresh: Dataset, **settings: object) -> Study:
    dataset = scenario.draw(np.random.default_rng(seed))
    result = find_panel(dataset, seed=seed, splitter=scenario.splitter, **settings)
    probabilities, _ = result.attempt.apply(fresh, force=True)
    true_auc = float(weighted_auc(probabilities, fresh.y))
    return Study(*result.estimate, true_auc, result.has_panel, len(result.attempt.features))


def _names(numbers: np.ndarray) -> list[str]:
    return [str(number) for number in numbers]


def _misses_target(name: str, figures: dict[str, float], n_studies: int) -> bool:
    if SCENARIOS[name].informative:
        return figures["coverage"] < 0.9
    sampling_error = 2 * (ALPHA * (1 - ALPHA) / n_studies) ** 0.5
    return abs(figures["estimate"] - 0.5) > 0.02 or figures["announced"] > ALPHA + sampling_error


def main() -> int:
    parser = ArgumentParser(prog="python -m benchmarks.coverage", description=__doc__)
    parser.add_argument("--scenarios", nargs="+", choices=SCENARIOS, default=list(SCENARIOS))
    parser.add_argument("--studies", type=int, default=100, help="twice as many without signal")
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    missed = []
    for name in args.scenarios:
        n_studies = args.studies * (1 if SCENARIOS[name].informative else 2)
        figures = summarise(
            simulate(name, n_studies, repeats=args.repeats, permutations=PERMUTATIONS)
        )
        if name == args.scenarios[0]:
            print("scenario", "studies", *figures, sep="\t")
        print(name, n_studies, *(f"{x:.3f}" for x in figures.values()), sep="\t", flush=True)
        if _misses_target(name, figures, n_studies):
            missed.append(name)
    if missed:
        print(f"Missed the target: {', '.join(missed)}", file=sys.stderr)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
