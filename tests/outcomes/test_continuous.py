import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_selection import f_regression
from sklearn.linear_model import Ridge
from sklearn.metrics import r2_score, root_mean_squared_error

from featsieve import score_features
from featsieve.outcomes.continuous import accuracy
from featsieve.outcomes.continuous.ridge import likeliest_ridge, ridge_path
from featsieve.outcomes.outcome import Units
from featsieve.selection.searches.panel.stepwise import stepwise

SEEDS = st.integers(0, 10_000)


def linear(seed, n_samples=30, n_features=6):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n_samples, n_features)) + rng.normal(size=(n_samples, 1))
    return X, 3 + X @ rng.normal(size=n_features) + rng.normal(size=n_samples)


@given(SEEDS)
def test_each_width_is_scikit_learns_ridge(seed):
    X, y = linear(seed)
    (path,) = ridge_path(X.T, y, np.array([0, 2, 6]), np.array([4.0]))
    for found, width in zip(path[1:], (2, 6), strict=True):
        model = Ridge(4).fit(X[:, :width], y)
        assert found == pytest.approx([model.intercept_, *model.coef_, *[0] * (6 - width)])


@given(SEEDS)
def test_the_straight_search_is_forward_least_squares(seed):
    X, y = linear(seed)

    def error(columns):
        return np.linalg.lstsq(np.c_[np.ones(30), X[:, columns]], y)[1]

    expected = [5]  # as a covariate
    while len(expected) < 4:
        expected.append(min({*range(5)} - {*expected}, key=lambda x: error([*expected, x])))
    found = stepwise(X[:, :5].astype(np.float32), y, X[:, 5:], np.arange(5), 0, 3)
    assert found.tolist() == expected[1:]


def test_the_figures_and_the_test_are_scikit_learns():
    X, y = linear(0)
    values, units = 3 + X[:, :1].T, Units(y, np.arange(30)[None] % 4)
    assert accuracy.r_squared(values, units).value == pytest.approx(r2_score(y, values[0]))
    assert accuracy.by_fold(values, units).mean() == pytest.approx(r2_score(y, values[0]))
    rmse = accuracy.root_mean_square(values, units).value
    assert rmse == pytest.approx(root_mean_squared_error(y, values[0]))
    scores = score_features(X, y, ["correlation"])["correlation"]
    assert scores == pytest.approx(f_regression(X, y)[0])


def test_a_batchs_offset_earns_no_r_squared():
    batches = np.arange(40) % 2
    y = 10 * batches + np.random.default_rng(0).normal(size=40)
    units = Units(y, np.arange(40)[None] // 10, batches=batches)
    assert accuracy.r_squared(10.0 * batches[None], units).value == pytest.approx(0)


def test_a_cohorts_intervals_cover_and_count_each_patient_once():
    rng, hits = np.random.default_rng(0), []
    for _ in range(300):
        values, noise = rng.normal(size=(2, 40)).repeat(3, axis=1)
        units = Units(values + noise, np.zeros((1, 120), int), np.arange(120) // 3)
        r2 = accuracy.r_squared(values[None], units, is_nested=False)
        rmse = accuracy.root_mean_square(values[None], units, is_nested=False)
        hits.append([r2.low < 0.5 < r2.high, rmse.low < 1 < rmse.high])
    assert np.mean(hits, axis=0) == pytest.approx([0.95, 0.95], abs=0.04)


def test_the_likeliest_ridge_is_the_noise_over_the_weights_variance():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(400, 200))
    y = X @ rng.normal(0, 0.1, 200) + rng.normal(size=400)
    assert 50 < likeliest_ridge(X, y) < 200
