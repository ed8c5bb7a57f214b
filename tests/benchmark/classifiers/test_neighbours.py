import numpy as np
import pytest
from classifier_support import classify, split_of
from sklearn.impute import SimpleImputer
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from support import planted

from featsieve.benchmark.classifiers.distances import squared_distances


@pytest.mark.parametrize("neighbours", [1, 5])
def test_equals_scikit_learn_on_a_filled_in_table(neighbours):
    X, y = planted(80, 6, n_classes=3, shift=1)
    X[np.random.default_rng(0).random(X.shape) < 0.1] = np.nan
    nearest = KNeighborsClassifier(neighbours, weights="distance")
    model = make_pipeline(SimpleImputer(), MinMaxScaler(), nearest).fit(X[:60], y[:60])
    distances, rows = nearest.kneighbors(model[:-1].transform(X[60:]))
    total = (distances[:, :1] / distances).sum(axis=1, keepdims=True)
    expected = (model.predict_proba(X[60:]) * total + 1 / 60) / (total + 3 / 60)
    split = split_of(X[:60], y[:60], X[60:])
    np.testing.assert_allclose(classify("knn", split, neighbours=neighbours), expected)
    np.testing.assert_array_equal(classify("ib1", split), np.eye(3)[y[rows[:, 0]]])


def test_a_missing_value_is_as_far_as_can_be():
    split = split_of([[0], [2], [10], [np.nan]], [0, 0, 1, 1], [[3], [np.nan]])
    [squares] = squared_distances(split, "farthest", "training")
    np.testing.assert_allclose(np.sqrt(squares), [[0.3, 0.1, 0.7, 0.7], [1, 0.8, 1, 1]])


def test_levels_differ_by_one_however_they_are_numbered():
    [squares] = squared_distances(
        split_of([[0], [1], [4]], [0, 0, 1], [[0]], [5]), "impute", "training"
    )
    assert squares.tolist() == [[0, 1, 1]]


def test_running_ranges_grow_with_each_test_row():
    [squares] = squared_distances(
        split_of([[0], [2]], [0, 1], [[1], [4], [1]]), "impute", "running"
    )
    assert np.sqrt(squares[:, 0]).tolist() == [1 / 2, 1, 1 / 4]


def test_equally_near_rows_all_vote_despite_rounding():
    split = split_of([[0.1], [0.3], [0.3], [0.9]], [0, 1, 1, 0], [[0.2]])
    np.testing.assert_allclose(classify("knn", split, neighbours=1), [[1.25 / 3.5, 2.25 / 3.5]])
    assert classify("ib1", split).tolist() == [[1, 0]]
