"""What the estimate is for: new samples from these cohorts, or a cohort that was never seen."""

from dataclasses import replace
from typing import Any

import numpy as np

from featsieve.data.dataset import Dataset
from featsieve.data.folds import Folds, make_folds
from featsieve.data.labels import strata_of
from featsieve.data.problem import Floats, Ints, TrainingSet
from featsieve.data.scales.cohorts import FEWEST_IN_A_COHORT
from featsieve.outcomes.intervals import NORMAL_95
from featsieve.outcomes.outcome import Estimate, Units
from featsieve.panel.design import Design
from featsieve.panel.fit import fit_panel
from featsieve.panel.nested import Nested, nested_predictions
from featsieve.panel.travel.training import in_mixed_batches
from featsieve.runtime.seeds import derive_seed
from featsieve.runtime.threads import map_threads

FEWEST_COHORTS = 3


def named_cohorts(dataset: Dataset, design: Design, samples: TrainingSet) -> dict[str, Ints]:
    """The rows of each batch that is large enough to be a cohort, and has more than one class."""
    if design.cohorts is None:
        return {}
    batches, is_mixed = np.array(dataset.batches), in_mixed_batches(design, samples)
    rows = {name: np.flatnonzero(batches == name) for name in np.unique(batches).tolist()}
    return {
        x: own for x, own in rows.items() if len(own) >= FEWEST_IN_A_COHORT and is_mixed[own[0]]
    }


def cohort_findings(
    dataset: Dataset, design: Design, folds: Folds, nested: Nested, estimate: Estimate
) -> dict[str, Any] | None:
    """Both estimates and each cohort's own result. `estimate` is the one that `nested` gave."""
    samples = folds.all_samples
    if len(cohorts := named_cohorts(dataset, design, samples)) < FEWEST_COHORTS:
        return None
    if design.settings.splitter == "batch":
        predictions = [nested.scores[0, rows] for rows in cohorts.values()]
        estimate = _within_cohorts(dataset, design)
    else:
        predictions = map_threads(lambda x: _left_out(design, samples, x), cohorts.values())
    each = [
        _judged(design, samples, rows, own)
        for rows, own in zip(cohorts.values(), predictions, strict=True)
    ]
    if np.isfinite(each).all(axis=1).sum() < FEWEST_COHORTS:
        return None
    return {
        "these_cohorts": estimate.to_json(),
        "new_cohort": next_cohort(each, 0 if design.outcome.chance else -np.inf).to_json(),
        "each": [
            {"name": name, "n_samples": len(rows), **own.to_json()}
            for (name, rows), own in zip(cohorts.items(), each, strict=True)
            if np.isfinite(own).all()
        ],
    }


def next_cohort(each: list[Estimate], least: float) -> Estimate:
    """The mean, with an interval for one more cohort, which is wider than one for the mean.

    Three or four cohorts may agree by luck, so their spread counts as no less than half of what
    sampling alone would give.

    Examples
    --------
    >>> each = [Estimate(x, x - 0.02, x + 0.02) for x in (0.78, 0.8, 0.82)]
    >>> np.round(next_cohort(each, 0), 2).tolist()
    [0.8, 0.7, 0.9]
    """
    from scipy.special import stdtrit

    values, lows, highs = np.array([x for x in each if np.isfinite(x).all()]).T
    spread = max(values.std(ddof=1), np.mean(highs - lows) / (4 * NORMAL_95))
    margin = stdtrit(len(values) - 1, 0.975) * spread * np.sqrt(1 + 1 / len(values))
    mean = float(values.mean())
    return Estimate(mean, float(max(mean - margin, least)), float(min(mean + margin, 1)))


def _left_out(design: Design, samples: TrainingSet, rows: Ints) -> Floats:
    """A patient who is in other cohorts too is left out of them as well."""
    groups = design.problem.groups
    patients = samples.rows if groups is None else groups
    others = np.flatnonzero(~np.isin(patients, patients[rows]))
    if len(np.unique(strata_of(samples.y)[others])) < 2:
        return np.empty(0)
    training = TrainingSet(others, samples.y[others], derive_seed(samples.seed, int(rows[0])))
    return fit_panel(design, training).predictions(design, rows)


def _judged(design: Design, samples: TrainingSet, rows: Ints, predictions: Floats) -> Estimate:
    if not predictions.size:
        return Estimate(np.nan, np.nan, np.nan)
    outcome, groups = design.outcome, design.problem.groups
    one_fold = np.zeros((1, len(rows)), dtype=np.int64)
    units = Units(samples.y[rows], one_fold, None if groups is None else groups[rows])
    figures = outcome.on_cohort(predictions, outcome.calls(predictions), units)
    ends = [figures[outcome.metric + end] for end in ("", "_low", "_high")]
    return Estimate(*np.array(ends, dtype=float).tolist())


def _within_cohorts(dataset: Dataset, design: Design) -> Estimate:
    design = replace(design, settings=replace(design.settings, splitter="stratified"))
    folds = make_folds(dataset, "auto", 1, design.settings.seed, "stratified")
    scores = nested_predictions(design, folds, [0], with_baselines=False).scores
    return design.outcome.estimate(
        scores, design.units(folds.all_samples.rows, folds.y, folds.assignment)
    )
