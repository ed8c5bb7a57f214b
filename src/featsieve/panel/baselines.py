"""What a panel is measured against, on the same folds: all features, and random ones."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from featsieve.data.preprocessing import Preprocessing
from featsieve.data.problem import Floats, Ints, TrainingSet
from featsieve.data.scales.cohorts import centred
from featsieve.data.scales.learning import Scaled
from featsieve.data.terms import term_values
from featsieve.outcomes.intervals import corrected_t_test
from featsieve.outcomes.outcome import Estimate, Outcome, Units
from featsieve.panel.design import Design
from featsieve.panel.fitted import Fit
from featsieve.panel.given import Given, weigh
from featsieve.panel.travel.refitting import covariance_within, with_fewer
from featsieve.runtime.seeds import derive_seed
from featsieve.runtime.threads import blocks

FEWER = "fewer"  # the panel without some of its features
N_RANDOM_PANELS = 5
# The model of all features holds the matrix or the samples' products, and is left out past both.
MOST_CELLS = 1 << 24
CELLS_PER_BLOCK = 1 << 20


def baseline_predictions(
    design: Design, training: TrainingSet, test_rows: Ints, scaled: Scaled, fit: Fit
) -> dict[str, Floats]:
    """For each baseline, its models by the test rows by scores. Covariates are in each model."""
    rows, n_training = np.concatenate([training.rows, test_rows]), len(training.rows)
    given, ridge = Given.of(design, training.rows), fit.choice.ridge

    def predicted(features: Floats, ridge: float, given: Given = given) -> Floats:
        weights = weigh(design, training, given, features[:n_training], ridge)
        covariates = term_values(given.covariate_terms, design.covariates.values[test_rows])
        scores = np.hstack([covariates, features[n_training:]]) @ weights[1:] + weights[0]
        return design.outcome.predictions(scores)

    rng = np.random.default_rng(derive_seed(training.seed, "random panels"))
    by_name = design.problem.by_name(design.candidates)
    draws = [rng.choice(by_name, len(fit.columns), replace=False) for _ in range(N_RANDOM_PANELS)]
    found = {"random": [predicted(_standard(scaled, rows, n_training, d), ridge) for d in draws]}
    for features in _all_features(design, scaled, rows, n_training):
        penalty = design.outcome.ridge_for_all(features[:n_training], training.y)
        found["all"] = [predicted(features, penalty)]
    terms = fit.terms(design, rows)
    covariance = covariance_within(
        terms[:n_training], given.values[:, len(given.covariate_terms) :]
    )
    found[FEWER] = [
        replace(fit.scorer, weights=weights).from_terms(terms[n_training:])
        for weights in with_fewer(fit.scorer, covariance, len(fit.columns))
    ]
    if design.covariates.names:
        found["covariates"] = [predicted(np.empty((len(rows), 0)), ridge)]
        own = terms[:, len(given.covariate_terms) :]
        found["alone"] = [predicted(own, ridge, Given([], design.batch_terms(training.rows)))]
    return {name: np.array(models) for name, models in found.items()}


def lead(outcome: Outcome, units: Units, panel: Floats, rivals: Floats) -> Estimate:
    """The panel's metric less the mean of its `rivals`', by the corrected resampled t-test.

    `panel` is repeats by samples by scores, and `rivals` a stack of such.
    """
    predictions, n_folds = np.concatenate([panel[None], rivals]), units.folds.max() + 1

    def differences(left_out: int = -1) -> Floats:
        metrics = outcome.fold_metrics(predictions, units._replace(left_out=left_out))
        return metrics[0] - metrics[1:].mean(axis=0)

    by_fold = differences()
    if outcome.is_pooled(units):  # the jackknife gives each fold a value
        without = np.array([differences(fold) for fold in range(n_folds)])
        by_fold = by_fold + (n_folds - 1) * (without.mean(axis=0) - without)
    # As in `inflation`: the model from all samples also departs from the folds' average.
    test = corrected_t_test(by_fold, 1 / max(n_folds - 1, 1) + 1 / n_folds)
    if np.isnan(test.difference):
        return Estimate(float(by_fold.mean()), -1.0, 1.0)
    return Estimate(*test[:3])


def _standard(scaled: Scaled, rows: Ints, n_training: int, columns: Ints) -> Floats:
    """Filled in and standardised by the leading rows, as is usual."""
    values, n_levels = (
        centred(scaled, rows, columns, n_training),
        scaled.amounts.problem.n_levels[columns],
    )
    if scaled.scale.gaps_are_low:
        lowest = np.where(n_levels == 0, np.fmin.reduce(values[:n_training]), np.nan)
        np.copyto(values, lowest, where=np.isnan(values))
    return Preprocessing.fit(values[:n_training], n_levels).transform(values)


def _all_features(design: Design, scaled: Scaled, rows: Ints, n_training: int) -> Iterator[Floats]:
    """All candidates; or as many columns as there are training rows, with the same products."""
    columns = design.candidates
    if len(columns) <= n_training and len(columns) * len(rows) <= MOST_CELLS:
        yield _standard(scaled, rows, n_training, columns)
    elif len(rows) ** 2 <= MOST_CELLS // 4:
        products = np.zeros((len(rows), len(rows)))
        for part in blocks(len(columns), max(1, CELLS_PER_BLOCK // len(rows))):
            block = _standard(scaled, rows, n_training, columns[part]).astype(np.float32)
            products += block @ block.T
        own = products[:n_training, :n_training]
        strengths, axes = np.linalg.eigh(own)
        is_real = strengths > 1e-5 * max(strengths[-1], 1)
        yield products[:, :n_training] @ (axes[:, is_real] / np.sqrt(strengths[is_real]))
