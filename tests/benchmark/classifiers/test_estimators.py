import numpy as np
import pandas as pd
import pytest
from classifier_support import classify, mixed_table, split_of
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator
from support import planted

from featsieve import C45Classifier, InputError, RoughSetClassifier

ESTIMATORS = {"c45": C45Classifier, "rough_set": RoughSetClassifier}
each_estimator = pytest.mark.parametrize("estimator", ESTIMATORS.values())


def tumours():
    stage = pd.Categorical(["I"] * 6 + ["II"] * 8 + ["III"] * 6, ["I", "II", "III", "IV"])
    size = [1, 9] * 3 + [1, 2, 3, 4, 6, 7, 8, 9] + [1, 9] * 3
    y = pd.Series(["well"] * 10 + ["ill"] * 10, index=range(20, 0, -1))
    return pd.DataFrame({"stage": stage, "size": size}), y


@pytest.mark.filterwarnings("ignore:invalid value encountered in cast")
@each_estimator
def test_scikit_learns_checks(estimator):
    check_estimator(estimator(), on_skip=None)


@pytest.mark.parametrize("name", ESTIMATORS)
def test_equals_the_workflows_classifier(name):
    train, y, test, n_levels, _ = mixed_table(5, n_train=150)
    model = ESTIMATORS[name](nominal=n_levels > 0).fit(train, y)
    expected = classify(name, split_of(train, y, test, n_levels))
    np.testing.assert_allclose(model.predict_proba(test), expected)


def test_the_tree_prints_with_names_levels_and_classes():
    assert C45Classifier().fit(*tumours()).export_text().splitlines() == [
        "stage = I: well (6)",
        "stage = II",
        "|   size <= 4: well (4)",
        "|   size > 4: ill (4)",
        "stage = III: ill (6)",
        "stage = IV: ill (0)",
    ]


def test_a_tree_that_is_one_leaf_prints():
    assert C45Classifier().fit([[0], [0], [0]], ["a", "b", "b"]).export_text() == "b (3, 1 wrong)"


def test_levels_are_matched_by_name_and_a_new_one_is_missing():
    patients = pd.DataFrame({"stage": pd.Categorical(["III", "new", None]), "size": [1, 1, 1]})
    probabilities = C45Classifier().fit(*tumours()).predict_proba(patients)
    np.testing.assert_allclose(probabilities, [[1, 0], [0.3, 0.7], [0.3, 0.7]])


@each_estimator
def test_other_columns_are_refused(estimator):
    X, y = tumours()
    with pytest.raises(ValueError, match="feature names"):
        estimator().fit(X, y).predict(X[["size", "stage"]])


@each_estimator
def test_infinity_is_refused_by_its_cell(estimator):
    with pytest.raises(InputError, match="row 1, column 0"):
        estimator().fit([[0], [np.inf]], [0, 1])


@pytest.mark.parametrize("y", [["a", None, "b"], [0, np.nan, 1]])
def test_a_sample_without_a_label_is_left_out(y):
    model = C45Classifier().fit([[0], [1], [2]], y)
    assert model.predict_proba([[0]]).tolist() == [[0.5, 0.5]]


def test_a_grid_search_over_a_pipeline():
    X, y = planted(60, 30, shift=4)
    pipeline = make_pipeline(SelectKBest(k=3), C45Classifier())
    search = GridSearchCV(pipeline, {"c45classifier__min_leaf": [40, 2]}, cv=3).fit(X, y)
    assert search.best_params_ == {"c45classifier__min_leaf": 2} and search.best_score_ > 0.85
