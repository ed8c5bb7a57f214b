"""Do the estimates for survival and for amounts hold? Whole studies on simulated data.

Each study is a call of `find_panel` with the default procedure. Its intervals are then compared
with what its model does on a large fresh sample. Run `python -m benchmarks.outcome_coverage -h`.
"""

import sys
from argparse import ArgumentParser
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.stats import t as student_t

from benchmarks.coverage import ALPHA, N_FRESH, PERMUTATIONS, Scenario
from featsieve import Dataset, find_panel
from featsieve.data.labels import survival_labels
from featsieve.outcomes.survival.concordance import concordance
from featsieve.outcomes.survival.horizon import horizon_auc
from featsieve.runtime.seeds import derive_seed

CHANCE = {"survival": 0.5, "continuous": 0.0}


@dataclass(frozen=True)
class Setting:
    """The features are those of `coverage`. Five of them make the signal."""

    kind: str
    patients: int
    signal: float = 0.0
    """Its deviation, as a log hazard or beside noise with a deviation of 1."""
    censored: float = 0.4
    has_heavy_tails: bool = False
    """Then the features, and an amount's noise, follow Student's t on 3 degrees of freedom."""
    copies: int = 1
    """Samples from each patient. They share a survival time, or most of an amount's noise."""

    def draw(self, rng: np.random.Generator, times: int = 1) -> Dataset:
        dataset = Scenario((self.patients,), copies=self.copies).draw(rng, times)
        X, n = dataset.X, self.patients * times
        signal = self.signal * X[:, :5].sum(axis=1) / 5**0.5
        if self.has_heavy_tails:
            X = X / np.sqrt(rng.chisquare(3, X.shape) / 3)
        if self.kind == "continuous":
            noise = rng.standard_t(3, n) / 3**0.5 if self.has_heavy_tails else rng.normal(size=n)
            if self.has_heavy_tails and times > 1:  # one wild draw must not decide the truth
                noise = rng.permutation(student_t.ppf((np.arange(n) + 0.5) / n, 3)) / 3**0.5
            if self.copies > 1:
                noise = 0.9 * noise.repeat(self.copies) + 0.44 * rng.normal(size=len(X))
            return replace(dataset, X=X, y=signal + noise, classes=[])
        failures = rng.exponential(np.exp(-signal.reshape(n, -1).mean(axis=1)))
        ends = rng.exponential(1 / self.censored - 1, n)
        y = survival_labels(failures < ends, np.minimum(failures, ends)).repeat(self.copies)
        return replace(dataset, X=X, y=y, classes=[])


SETTINGS = {
    "survival_null": Setting("survival", 80),
    "survival_null_censored": Setting("survival", 120, censored=0.8, has_heavy_tails=True),
    "survival_null_patients": Setting("survival", 30, copies=3),
    "survival": Setting("survival", 100, 1.2),
    "survival_censored": Setting("survival", 150, 1.5, censored=0.87),
    "survival_heavy_tails": Setting("survival", 100, 1.5, has_heavy_tails=True),
    "survival_patients": Setting("survival", 50, 2.0, copies=3),
    "continuous_null": Setting("continuous", 60),
    "continuous_null_heavy_tails": Setting("continuous", 60, has_heavy_tails=True),
    "continuous_null_patients": Setting("continuous", 25, copies=3),
    "continuous_weak": Setting("continuous", 80, 0.8),
    "continuous": Setting("continuous", 80, 2.0),
    "continuous_small": Setting("continuous", 55, 3.0),
    "continuous_large": Setting("continuous", 150, 1.2),
    "continuous_heavy_tails": Setting("continuous", 100, 1.5, has_heavy_tails=True),
    "continuous_patients": Setting("continuous", 40, 2.0, copies=3),
}


def simulate(name: str, n_studies: int, **settings: object) -> pd.DataFrame:
    """A row for each study of that setting."""
    setting = SETTINGS[name]
    times = N_FRESH // setting.patients
    fresh = setting.draw(np.random.default_rng(derive_seed(0, name, "fresh")), times)
    seeds = [derive_seed(0, name, study) for study in range(n_studies)]
    return pd.DataFrame(_study(setting, seed, fresh, **settings) for seed in seeds)


def _study(setting: Setting, seed: int, fresh: Dataset, **settings: object) -> dict[str, float]:
    """The second figure is the AUC at the horizon, or the root mean squared error."""
    dataset, y = setting.draw(np.random.default_rng(seed)), fresh.y
    result = find_panel(dataset, seed=seed, **settings)
    predictions, summary = result.attempt.apply(fresh, force=True)[0], result.summary
    if setting.kind == "survival":
        truth, second = concordance(predictions[:, 0], y), summary["at_horizon"]["auc"]
        true_second = horizon_auc(predictions[:, 0], y, summary["horizon"])
        more = {"censored": 1 - dataset.y["event"].mean()}
    else:
        true_second, second = np.sqrt(np.mean((predictions[:, 0] - y) ** 2)), summary["rmse"]
        truth = 1 - true_second**2 / y.var()
        more = {"within_interval": np.mean((predictions[:, 1] <= y) & (y <= predictions[:, 2]))}
    value, low, high = result.estimate
    return {
        "truth": truth,
        "estimate": value,
        "coverage": low <= truth <= high,
        "too_high": truth < low,
        "width": high - low,
        "second_coverage": (second["low"] or 0) <= true_second <= (second["high"] or np.inf),
        "announced": result.has_panel,
        **more,
    }


def _misses_target(setting: Setting, means: pd.Series, n_studies: int) -> bool:
    if means.coverage < 0.9 or not 0.87 <= means.get("within_interval", 0.9) <= 0.93:
        return True
    sampling_error = 2 * (ALPHA * (1 - ALPHA) / n_studies) ** 0.5
    is_off = (
        abs(means.estimate - CHANCE[setting.kind]) > 0.06
        or means.estimate > CHANCE[setting.kind] + 0.02
    )
    return not setting.signal and (is_off or means.announced > ALPHA + sampling_error)


def main() -> int:
    parser = ArgumentParser(prog="python -m benchmarks.outcome_coverage", description=__doc__)
    parser.add_argument("--settings", nargs="+", choices=SETTINGS, default=list(SETTINGS))
    parser.add_argument("--studies", type=int, default=100)
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    missed = []
    for name in args.settings:
        means = simulate(name, args.studies, repeats=args.repeats, permutations=PERMUTATIONS).mean()
        print(name, *(f"{key} {value:.3f}" for key, value in means.items()), sep="\t", flush=True)
        if _misses_target(SETTINGS[name], means, args.studies):
            missed.append(name)
    if missed:
        print(f"Missed the target: {', '.join(missed)}", file=sys.stderr)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
