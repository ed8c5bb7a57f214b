"""Preprocessing, logistic regression and the SVM against scikit-learn."""

import json

import numpy as np
import pytest
from classifier_support import classify, mixed_table, split_of
from hypothesis import given
from hypothesis import strategies as st
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder, StandardScaler
from sklearn.svm import SVC
from support import planted

from featsieve.benchmark.classifiers import smo
from featsieve.data.preprocessing import Preprocessing
from featsieve.outcomes.classes.ridge_logistic import fit_logistic, logistic_probabilities

shapes = pytest.mark.parametrize(("n_features", "n_classes"), [(5, 2), (30, 4), (300, 2), (300, 3)])


def test_preprocessing_equals_scikit_learns_and_survives_json():
    train, _, test, n_levels, _ = mixed_table(0)
    train, test, n_levels = train[:, :7], test[:, :7], n_levels[:7]
    levels = [np.arange(count, dtype=float) for count in n_levels[3:6]]
    one_hot = OneHotEncoder(categories=levels, drop="if_binary", sparse_output=False)
    encoder = make_column_transformer(
        (SimpleImputer(), [0, 1, 2]),
        (make_pipeline(SimpleImputer(strategy="most_frequent"), one_hot), [3, 4, 5]),
        (SimpleImputer(), [6]),
    )
    expected = make_pipeline(encoder, StandardScaler()).fit(train).transform(test)
    saved = json.dumps(Preprocessing.fit(train, n_levels).to_json(), allow_nan=False)
    fitted = Preprocessing.from_json(json.loads(saved))
    np.testing.assert_allclose(fitted.transform(test), expected, atol=1e-12)
    assert fitted.feature_of_column.tolist() == [0, 1, 2, 3, 4, 4, 4, 5, 5, 5, 5, 5, 6]


def test_rounding_does_not_make_a_constant_vary():
    values = np.array([[0.1]] * 7 + [[np.nan]])
    assert not Preprocessing.fit(values, [0]).transform(values).any()


@shapes
@pytest.mark.parametrize(("ridge", "solver"), [(0.3, "lbfgs"), (10, "lbfgs"), (1, "bfgs")])
def test_logistic_equals_scikit_learns(n_features, n_classes, ridge, solver):
    X, y = planted(70, n_features, n_classes=n_classes, shift=1)
    model = LogisticRegression(C=(2 if n_classes == 2 else 1) / ridge, tol=1e-10, max_iter=2000)
    expected = make_pipeline(StandardScaler(), model).fit(X[:55], y[:55]).predict_proba(X[55:])
    scores = classify("logistic", split_of(X[:55], y[:55], X[55:]), ridge=ridge, solver=solver)
    np.testing.assert_allclose(scores, expected, atol=2e-4)


@given(st.integers(0, 10_000), st.integers(2, 5), st.floats(0.01, 100))
def test_logistic_weights_are_where_the_gradient_vanishes(seed, n_classes, ridge):
    Z, y = planted(30, 8, n_classes=n_classes, seed=seed)
    weights, intercepts = fit_logistic(Z, y, n_classes + 1, ridge)
    probabilities = logistic_probabilities(Z, weights, intercepts)
    residuals = probabilities - np.eye(n_classes + 1)[y]
    np.testing.assert_allclose(Z.T @ residuals + ridge * weights, 0, atol=1e-4)
    np.testing.assert_allclose(residuals.sum(axis=0), 0, atol=1e-4)
    assert np.isfinite(intercepts).all() and not probabilities[:, -1].any()


def libsvm(X, y, cost):
    model = SVC(kernel="linear", C=cost, tol=1e-8, decision_function_shape="ovo")
    return make_pipeline(MinMaxScaler(), model).fit(X, y)


@shapes
@pytest.mark.parametrize("cost", [0.2, 5])
def test_svm_margins_and_votes_equal_libsvms(n_features, n_classes, cost):
    X, y = planted(70, n_features, n_classes=n_classes, shift=1)
    model, split = libsvm(X[:55], y[:55], cost), split_of(X[:55], y[:55], X[55:])
    pairs = model.decision_function(X[55:])
    pairs = -pairs[:, None] if n_classes == 2 else pairs
    margins, (first, second) = (
        np.full((15, n_classes, n_classes), np.inf),
        np.triu_indices(n_classes, 1),
    )
    margins[:, first, second], margins[:, second, first] = pairs, -pairs
    np.testing.assert_allclose(classify("svm", split, cost=cost), margins.min(axis=2), atol=1e-3)
    votes = classify("svm", split, cost=cost, scores="votes")
    np.testing.assert_array_equal(votes.argmax(axis=1), model.predict(X[55:]))


def test_svm_in_rounds_equals_libsvms():
    n_train = smo.MAX_ROWS + 500
    X, y = planted(n_train + 50, 10, shift=0.7)
    expected = libsvm(X[:n_train], y[:n_train], 1).decision_function(X[n_train:])
    scores = classify("svm", split_of(X[:n_train], y[:n_train], X[n_train:]))
    np.testing.assert_allclose(scores[:, 1], expected, atol=0.02)


def test_svm_says_when_it_stops_short(monkeypatch):
    monkeypatch.setattr(smo, "MAX_ROUNDS", 1)
    X, y = planted(smo.MAX_ROWS + 500, 10, shift=0.7)
    with pytest.warns(RuntimeWarning, match="stopped short"):
        classify("svm", split_of(X, y, X[:1]))
