"""Do the covariates' test, the gain, the threshold and the q-values hold? On simulated studies.

Each interval is compared with what the final model achieves on a large fresh sample. Run
`python -m benchmarks.clinic --help`.
"""

import sys
from argparse import ArgumentParser
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.random import Generator
from scipy.special import expit

from benchmarks.coverage import SCENARIOS
from featsieve import Dataset, PanelResult, find_panel
from featsieve.data.terms import term_values
from featsieve.outcomes.classes.metrics import weighted_auc
from featsieve.panel.given import Given, covariate_weights
from featsieve.panel.settings import PanelSettings
from featsieve.panel.setup import design_of
from featsieve.runtime.seeds import derive_seed

N_SAMPLES, N_FRESH = 100, 4000
N_FEATURES, N_FOLLOWERS, N_MARKERS = 500, 60, 3
QUICK = {"permutations": 199}


@dataclass(frozen=True)
class Covariate:
    """It acts on the class, and on 60 genes that have no other link to it."""

    draw: Callable[[Generator, int], np.ndarray]
    effect: Callable[[np.ndarray], np.ndarray]
    """About standardised."""

    def cohort(self, rng: Generator, n_samples: int, shift: float) -> Dataset:
        values = self.draw(rng, n_samples)
        effect = self.effect(values)
        y = (rng.random(n_samples) < expit(1.5 * effect)).astype(int)
        X = rng.normal(size=(n_samples, N_FEATURES))
        X[:, :N_MARKERS] += shift * y[:, None]
        X[:, N_MARKERS : N_MARKERS + N_FOLLOWERS] += 1.2 * effect[:, None]
        genes, samples = list(map(str, range(N_FEATURES))), list(map(str, range(n_samples)))
        columns = {"covariate": list(map(str, values))}
        return Dataset(X, y, ["control", "case"], genes, samples, sample_columns=columns)


def _ages(rng: Generator, size: int) -> np.ndarray:
    return rng.uniform(40, 80, size).round()


COVARIATES = {
    "age": Covariate(_ages, lambda age: (age - 60) / 11.5),
    "category": Covariate(
        lambda rng, size: rng.choice(["never", "former", "current"], size),
        lambda habit: 1.2 * ((habit == "current") - 1.0 * (habit == "never")),
    ),
    "u_shape": Covariate(_ages, lambda age: ((age - 60) ** 2 - 133) / 119),
    "step": Covariate(_ages, lambda age: np.where(age > 64, 1.2, -0.8)),
    "waves": Covariate(_ages, lambda age: 1.4 * np.sin((age - 40) * np.pi / 7)),
}


def covariate_figures(name: str, shift: float, n_studies: int, **settings: object) -> dict:
    fresh = COVARIATES[name].cohort(np.random.default_rng(0), N_FRESH, shift)
    rows = []
    for study in range(n_studies):
        rng = np.random.default_rng(derive_seed(0, name, study))
        cohort = COVARIATES[name].cohort(rng, N_SAMPLES, shift)
        result = find_panel(cohort, covariates="covariate", **QUICK | settings)
        columns, added = np.array(result.attempt.features, dtype=int), result.summary["added"]
        gain = _auc(result, fresh) - _auc_of_covariates(result, fresh)
        rows.append(
            {
                "announced": result.has_panel,
                "gain": gain,
                "estimate": added["estimate"],
                "coverage": added["low"] <= gain <= added["high"],
                "markers": np.sum(columns < N_MARKERS),
                "followers": np.sum((columns >= N_MARKERS) & (columns < N_MARKERS + N_FOLLOWERS)),
                "features": len(columns),
            }
        )
    return pd.DataFrame(rows).mean().to_dict()


def threshold_figures(name: str, n_studies: int, **settings: object) -> dict:
    scenario, rows = SCENARIOS[name], []
    times = N_FRESH // (sum(scenario.patients) * scenario.copies)
    fresh = scenario.draw(np.random.default_rng(0), times)
    for study in range(n_studies):
        cohort = scenario.draw(np.random.default_rng(derive_seed(1, name, study)))
        result = find_panel(cohort, splitter=scenario.splitter, permutations=19, **settings)
        calls = result.attempt.scorer.outcome.calls(result.attempt.apply(fresh, force=True)[0])
        row = {}
        for label, rate in enumerate(["specificity", "sensitivity"]):
            true, found = (
                np.mean(calls[fresh.y == label] == label),
                result.summary["operating_point"][rate],
            )
            row |= {rate: true, f"{rate}_coverage": found["low"] <= true <= found["high"]}
        rows.append(row | {"width": found["high"] - found["low"]})
    return pd.DataFrame(rows).mean().to_dict()


def _auc(result: PanelResult, fresh: Dataset) -> float:
    return float(weighted_auc(result.attempt.apply(fresh, force=True)[0], fresh.y))


def _auc_of_covariates(result: PanelResult, fresh: Dataset) -> float:
    settings = PanelSettings(covariates=["covariate"])
    design, samples = design_of(result.dataset, settings), result.folds.all_samples
    given = Given.of(design, samples.rows)
    terms = term_values(given.covariate_terms, design_of(fresh, settings).covariates.values)
    return float(weighted_auc(terms @ covariate_weights(design, samples, given)[1:], fresh.y))


def _print(title: str, figures: dict) -> None:
    print(
        title, *(f"{name} {figure:.3f}" for name, figure in figures.items()), sep="\t", flush=True
    )


def main() -> int:
    parser = ArgumentParser(prog="python -m benchmarks.clinic", description=__doc__)
    parser.add_argument("--covariates", nargs="*", choices=COVARIATES, default=list(COVARIATES))
    usual = ["weak", "moderate", "strong", "unbalanced", "patients"]
    parser.add_argument("--scenarios", nargs="*", choices=SCENARIOS, default=usual)
    parser.add_argument("--studies", type=int, default=100, help="twice as many without markers")
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    for name in args.covariates:
        for shift, count in ((0, 2 * args.studies), (1.3, args.studies)):
            _print(
                f"{name}, shift {shift}",
                covariate_figures(name, shift, count, repeats=args.repeats),
            )
    for name in args.scenarios:
        for aim in ({}, {"specificity": 0.95}):
            figures = threshold_figures(name, args.studies, repeats=args.repeats, **aim)
            _print(f"{name}, {aim or 'Youden'}", figures)
    return 0


if __name__ == "__main__":
    sys.exit(main())
