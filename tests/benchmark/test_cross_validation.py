from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_selection import SelectKBest
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from support import planted

from featsieve import Dataset
from featsieve.benchmark.classifiers.plugin import as_method
from featsieve.benchmark.classifiers.table import CLASSIFIERS, classifier
from featsieve.benchmark.cross_validation import cross_validate
from featsieve.benchmark.predictions import join_repeats
from featsieve.benchmark.scores import fold_scores, mean_scores
from featsieve.data.folds import make_folds
from featsieve.data.problem import Batch
from featsieve.outcomes.classes.metrics import weighted_auc
from featsieve.selection.engine import run_selector, sizes
from featsieve.selection.results import Ranking
from featsieve.selection.table import THESIS_RANKERS, selector


def dataset_of(X, y, **design):
    names = [str(column) for column in range(X.shape[1])]
    return Dataset(X, y, list("abcdef")[: y.max() + 1], names, [""] * len(y), **design)


def predict(dataset, folds, name, classifiers=None, k=20, batch=None, **options):
    method = selector(name)
    selection = run_selector(method, batch or Batch(dataset.problem, folds.training_sets()), [k])
    classifiers = classifiers or [classifier("logistic")]
    return cross_validate(
        dataset.problem, folds, name, selection, sizes(method, [k]), classifiers, **options
    )


def summary(predictions):
    return mean_scores("", predictions, fold_scores("", predictions)).iloc[0]


@given(st.integers(0, 1000), st.integers(2, 4))
def test_auc_is_scikit_learns_with_ties_and_an_absent_class(seed, n_classes):
    rng = np.random.default_rng(seed)
    y = np.r_[np.arange(n_classes), rng.integers(n_classes, size=20)]
    scores = rng.integers(4, size=(len(y), n_classes + 1)).astype(float)
    by_class = [roc_auc_score(y == label, scores[:, label]) for label in range(n_classes)]
    assert weighted_auc(scores, y) == pytest.approx(np.average(by_class, weights=np.bincount(y)))


def test_predicting_the_priors_is_chance_in_each_fold_and_worse_when_pooled():
    dataset = dataset_of(np.zeros((32, 1)), np.repeat([0, 1], [19, 13]))
    folds = make_folds(dataset, 10, repeats=1)
    nothing = Ranking.of([np.array([], int)] * 11)
    result = summary(
        cross_validate(dataset.problem, folds, "", nothing, ["auto"], [classifier("logistic")])
    )
    assert (result.auc, result.empty_folds) == (0.5, 10)
    assert result.auc_pooled == pytest.approx(0.39, abs=0.02)


def test_the_predictions_are_those_of_a_scikit_learn_pipeline():
    dataset = dataset_of(*planted(n_classes=3, shift=1))
    folds = make_folds(dataset, 5, repeats=2)
    plugin = [as_method("nb", "sklearn.naive_bayes.GaussianNB", {}, standardise=True)]
    parts = [predict(dataset, folds, "f_test", plugin, k=4, repeats=[r]) for r in range(2)]
    pipeline = make_pipeline(SelectKBest(k=4), StandardScaler(), GaussianNB())
    for scores, assignment in zip(join_repeats(parts).scores[0, 0], folds.assignment, strict=True):
        cv = PredefinedSplit(assignment)
        expected = cross_val_predict(pipeline, dataset.X, dataset.y, cv=cv, method="predict_proba")
        np.testing.assert_allclose(scores, expected, atol=1e-9)


def test_noise_scores_chance_in_fold_and_far_more_under_the_papers_protocol():
    names = [*THESIS_RANKERS, "ensemble", "rough_set", "panel"]
    aucs = {(name, protocol): [] for name in names for protocol in ["in_fold", "paper"]}
    for seed in range(6):
        dataset = dataset_of(*planted(100, 5000, n_informative=0, seed=seed))
        folds = make_folds(dataset, 5, repeats=1, seed=seed)
        batch = Batch(dataset.problem, folds.training_sets())
        for (name, protocol), values in aucs.items():
            values.append(
                summary(predict(dataset, folds, name, batch=batch, protocol=protocol)).auc
            )
    for name in names:
        # One study's AUC has a standard deviation near 0.08, so this is three standard errors.
        assert np.mean(aucs[name, "in_fold"]) == pytest.approx(0.5, abs=0.1), name
        assert np.mean(aucs[name, "paper"]) > 0.7, name


def test_near_copies_of_a_patient_leak_unless_they_are_grouped():
    aucs = []
    for seed in range(8):
        X, y = planted(30, 200, n_informative=0, seed=seed)
        X = X.repeat(4, axis=0) + np.random.default_rng(seed).normal(0, 0.1, (120, 200))
        loose = dataset_of(X, y.repeat(4))
        grouped = replace(loose, groups=[str(row // 4) for row in range(120)])
        aucs.append([summary(predict(d, make_folds(d, 5), "f_test")).auc for d in (loose, grouped)])
    loose_auc, grouped_auc = np.mean(aucs, axis=0)
    assert loose_auc > 0.95
    assert grouped_auc == pytest.approx(0.5, abs=0.12)


def test_nothing_of_a_test_fold_changes_what_was_fitted_for_it():
    """One test row is kept as a probe; its fold's other values and all its labels are changed."""
    X, y = planted(45, 30, n_classes=3)
    X[np.random.default_rng(0).random(X.shape) < 0.05] = np.nan
    dataset = dataset_of(X, y)
    folds = make_folds(dataset, 3, repeats=1)
    probe, *others = test_rows = np.flatnonzero(folds.assignment[0] == 0)
    changed_X, changed_y = X.copy(), y.copy()
    changed_X[others] = changed_X[others] * 50 - 20
    changed_y[test_rows] = (y[test_rows] + 1) % 3
    classifiers = list(map(classifier, CLASSIFIERS))
    before = predict(dataset, folds, "ensemble", classifiers, k=6)
    changed = dataset_of(changed_X, changed_y), replace(folds, y=changed_y)
    after = predict(*changed, "ensemble", classifiers, k=6)
    np.testing.assert_array_equal(before.scores[..., probe, :], after.scores[..., probe, :])
    assert not np.array_equal(before.scores, after.scores)
