import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import norm
from sklearn.metrics import roc_auc_score

from featsieve.outcomes.classes.auc import (
    by_repeat,
    cohort_estimate,
    effective_size,
    nested_estimate,
)
from featsieve.outcomes.classes.metrics import weighted_auc
from featsieve.outcomes.outcome import Units


def as_probabilities(logits):
    second = 1 / (1 + np.exp(-logits))
    return np.stack([1 - second, second], axis=-1)


def test_the_estimate_is_the_mean_over_the_folds_that_hold_two_classes():
    y, folds = np.array([0, 1, 0, 1, 0, 1, 1, 0, 0, 0]), np.array([0] * 4 + [1] * 4 + [2] * 2)
    scores = as_probabilities(np.random.default_rng(0).normal(size=10))
    expected = np.mean([roc_auc_score(y[folds == f], scores[folds == f, 1]) for f in (0, 1)])
    assert nested_estimate(scores[None], Units(y, folds[None])).value == pytest.approx(expected)


def test_leaving_one_out_scores_a_predictor_of_priors_at_chance():
    y = np.repeat([0, 1], [19, 13])
    priors = np.array([np.bincount(np.delete(y, row)) / 31 for row in range(32)])
    assert roc_auc_score(y, priors[:, 1]) == 0
    assert by_repeat(priors[None], Units(y, np.arange(32)[None])) == [0.5]


def test_the_variance_at_chance_is_that_of_mann_and_whitney():
    y = np.repeat([0, 1], [40, 22])
    assert 0.25 / effective_size(0.5, y, None) == pytest.approx(63 / (12 * 40 * 22))


def test_the_variance_with_several_classes_is_the_simulated_one():
    y = np.repeat(np.arange(4), [30, 15, 10, 5])
    logits = np.random.default_rng(0).normal(size=(3000, 60, 4))
    aucs = weighted_auc(logits - logits.mean(axis=-1, keepdims=True), y)
    assert 0.25 / effective_size(0.5, y, None) == pytest.approx(aucs.var(), rel=0.1)


def test_copies_of_a_patient_do_not_narrow_the_interval():
    y = np.arange(20) % 2
    scores = as_probabilities(y + np.random.default_rng(0).normal(size=20))
    rows = np.arange(20).repeat(4)
    assert cohort_estimate(scores[rows], y[rows], rows) == pytest.approx(
        cohort_estimate(scores, y, None)
    )


def test_folds_that_disagree_widen_the_interval():
    y, folds = np.arange(400) % 2, np.arange(400) // 100
    noise = np.random.default_rng(0).normal(size=400)
    widths = []
    for shifts in ([1, 1, 1, 1], [3, 3, 0, 0]):
        scores = as_probabilities(y * np.array(shifts)[folds] + noise)
        _, low, high = nested_estimate(scores[None], Units(y, folds[None]))
        widths.append(high - low)
    assert widths[1] > 2 * widths[0]


@pytest.mark.parametrize("true_auc", [0.5, 0.8, 0.97])
@pytest.mark.parametrize("sizes", [(12, 12), (60, 10)])
def test_a_cohorts_interval_covers_the_true_auc(true_auc, sizes):
    y, rng = np.repeat([0, 1], sizes), np.random.default_rng(0)
    logits = rng.normal(size=(300, len(y))) + y * 2**0.5 * norm.ppf(true_auc)
    estimates = [cohort_estimate(scores, y, None) for scores in as_probabilities(logits)]
    assert np.mean([low <= true_auc <= high for _, low, high in estimates]) >= 0.92


@given(st.integers(0, 1000), st.integers(2, 4), st.integers(2, 12), st.floats(-20, 20))
def test_the_interval_holds_the_estimate(seed, n_classes, n_folds, shift):
    rng = np.random.default_rng(seed)
    y, folds = rng.permutation(12) % n_classes, np.arange(12) % n_folds
    odds = np.exp(rng.normal(size=(12, n_classes)) + shift * np.eye(n_classes)[y])
    auc, low, high = nested_estimate((odds / odds.sum(1)[:, None])[None], Units(y, folds[None]))
    assert 0 <= low <= auc <= high <= 1
    assert low < high


def test_a_score_that_knows_only_the_batch_is_at_chance_within_batches():
    batches = np.arange(80) // 40
    y = np.where(np.arange(80) % 5 == 0, 1 - batches, batches)
    folds = np.tile(np.arange(8).repeat(5), 2)[None]
    scores = as_probabilities(2.0 * batches)[None]
    assert nested_estimate(scores, Units(y, folds)).value == pytest.approx(0.8)
    assert nested_estimate(scores, Units(y, folds, batches=batches)).value == 0.5


def test_within_batches_it_is_their_mean_weighted_by_precision():
    y, batches = np.arange(60) % 2, np.repeat([0, 1], [20, 40])
    logits = y + np.random.default_rng(0).normal(size=60) + 5 * batches
    aucs = [roc_auc_score(y[batches == b], logits[batches == b]) for b in (0, 1)]
    units = Units(y, (np.arange(60) // 2 % 5)[None], batches=batches)
    expected = np.average(aucs, weights=[10 * 10 / 21, 20 * 20 / 41])  # Mann and Whitney's
    assert nested_estimate(as_probabilities(logits)[None], units).value == pytest.approx(expected)
