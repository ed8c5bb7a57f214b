"""The estimators and the whole procedure, for survival and for amounts."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from outcome_support import KINDS, dataset_of, drawn, labels_from, quick
from scipy.stats import pearsonr
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from featsieve import InputError, PanelCox, PanelRegressor
from featsieve.data.labels import survival_labels
from featsieve.data.safeguards.apply import safeguarded
from featsieve.panel.nested import nested_predictions
from featsieve.panel.settings import PanelSettings
from featsieve.panel.setup import design_of, folds_of
from featsieve.panel.shuffling import Shuffler

ESTIMATORS = {"survival": PanelCox, "continuous": PanelRegressor}
each_kind = pytest.mark.parametrize("kind", KINDS)


@each_kind
def test_an_estimator_works_in_a_pipeline_and_a_grid_search(kind):
    pipeline = make_pipeline(StandardScaler(), ESTIMATORS[kind]())
    search = GridSearchCV(pipeline, {f"{pipeline.steps[1][0]}__k": [1, 2]}, cv=3).fit(*drawn(kind))
    assert set(search.best_estimator_[-1].selected_) == {0, 1}
    assert search.score(*drawn(kind, 1000, seed=1)) > (0.78 if kind == "survival" else 0.68)


@pytest.mark.filterwarnings("ignore")
def test_the_regressor_passes_scikit_learns_checks():
    check_estimator(PanelRegressor(k=3))


def test_the_cox_estimator_takes_any_names_and_order_of_the_two_fields():
    X, y = drawn("survival")
    renamed = np.rec.fromarrays([y["event"], y["time"]], names="Status,Survival_in_days")
    frame = pd.DataFrame({"time": y["time"], "dead": 1 * y["event"]})
    for other in (renamed, frame):
        assert (PanelCox(2).fit(X, other).predict(X) == PanelCox(2).fit(X, y).predict(X)).all()
    for wrong in (y["time"], frame + 1, survival_labels(False, y["time"])):
        with pytest.raises(InputError, match=r"two fields|no events"):
            PanelCox().fit(X, wrong)


def test_predicted_survival_is_near_the_truth():
    model, fresh = PanelCox(horizon=0.7).fit(*drawn("survival", 600)), drawn("survival", seed=1)[0]
    truth = np.exp(-0.7 * np.exp(1.2 * (fresh[:, 0] - fresh[:, 1])))
    assert np.abs(model.predict_survival(fresh) - truth).mean() < 0.05


def test_prediction_intervals_hold_nine_in_ten():
    X, y = drawn("continuous", 2000, seed=99)
    ends = [
        PanelRegressor().fit(*drawn("continuous", seed=x)).predict_interval(X) for x in range(20)
    ]
    assert (
        0.87 < np.mean([(low <= y) & (y <= high) for low, high in map(np.transpose, ends)]) < 0.93
    )


def test_a_spectrums_small_differences_are_found_and_an_outlier_is_bounded():
    rng, points = np.random.default_rng(0), np.linspace(-3, 3, 120)
    amounts = rng.normal(size=(160, 4)) * [30, 10, 10, 1]
    bands = np.exp(-((points - np.array([[0.0], [-1], [1], [0.4]])) ** 2) / 4)
    X, y = amounts @ bands + rng.normal(0, 0.002, (160, 120)), amounts[:, 3]
    model = PanelRegressor().fit(X[:80], y[:80])
    assert model.score(X[80:], y[80:]) > 0.95
    X[80, model.selected_[0]] = 1e9
    assert abs(model.predict(X[80:81])) < 1.5 * np.abs(y).max()


@each_kind
def test_the_planted_panel_is_found_and_described(kind):
    X, y = drawn(kind)
    result = quick(dataset_of(X, y), k=3, keep=["gene9"])
    assert result.summary["confirmed"]
    assert set(result.features) == {"gene0", "gene1", "gene9"}
    directions = result.table.set_index("feature")["direction"]
    assert (directions["gene0"][:5], directions["gene1"][:5]) == ("rises", "falls")
    tests = result.feature_table.set_index("feature")
    assert tests["effect_size"]["gene0"] > 0 > tests["effect_size"]["gene1"]
    if kind == "continuous":
        assert tests["p"]["gene5"] == pytest.approx(pearsonr(X[:, 5], y).pvalue)
    assert list(ESTIMATORS[kind](3, keep=9).fit(X, y).selected_) == result.summary["columns"]


@each_kind
def test_a_test_folds_labels_have_no_say_in_its_predictions(kind):
    dataset, settings = dataset_of(*drawn(kind)), PanelSettings.of(folds=3, repeats=1)
    design, folds = design_of(dataset, settings), folds_of(dataset, settings)
    is_test, y = folds.assignment[0] == 0, dataset.y.copy()
    y[is_test] = drawn(kind, seed=1)[1][is_test]
    first, second = (nested_predictions(design, x, [0]) for x in (folds, replace(folds, y=y)))
    assert (first.scores[0, is_test] == second.scores[0, is_test]).all()
    assert (first.calls[0, is_test] == second.calls[0, is_test]).all()
    assert (first.scores[0, ~is_test] != second.scores[0, ~is_test]).any()


@each_kind
def test_features_count_for_what_they_add_to_a_covariate(kind):
    rng = np.random.default_rng(0)
    age, X = rng.normal(size=150), rng.normal(size=(150, 40))
    X[:, 10:] += age[:, None]
    columns = {"age": list(map(str, age))}
    idle = dataset_of(X, labels_from(1.5 * age, kind, rng), sample_columns=columns)
    assert quick(idle).has_panel
    assert not quick(idle, covariates="age").has_panel
    result = quick(replace(idle, y=labels_from(1.5 * (age + X[:, 0]), kind, rng)), covariates="age")
    assert result.features[0] == "gene0"
    assert result.summary["added"]["estimate"] > 0.05
    assert "adds" in repr(result).splitlines()[0]


@each_kind
@pytest.mark.parametrize(("column", "role", "size"), [("mouse", "group", 4), ("site", "batch", 40)])
def test_a_patient_or_a_batch_does_not_pass_for_signal(kind, column, role, size):
    rng, unit = np.random.default_rng(0), np.arange(80) // size
    X = rng.normal(size=(80, 60)) + 1.2 * rng.normal(size=(80, 60))[unit]
    y = labels_from(3.0 * unit, kind, rng) if role == "batch" else drawn(kind)[1][unit]
    dataset = dataset_of(X, y, sample_columns={column: [f"u{x}" for x in unit]})
    assert quick(replace(dataset, roles={role: ""})).has_panel
    result = quick(dataset)
    assert result.dataset.roles[role] == column
    assert not result.has_panel


@each_kind
def test_a_copy_of_the_outcome_is_no_candidate(kind):
    X, y = drawn(kind)
    X[:, 7] = np.exp(y) if kind == "continuous" else -12 * y["time"]
    X[:, 8] = y * 3 if kind == "continuous" else 1 + y["event"]
    assert quick(dataset_of(X, y), k=2).dataset.barred == [7, 8]


def test_shuffles_keep_patients_and_batches():
    groups, batches = np.repeat(np.arange(8), [2, 2, 2, 2, 3, 2, 2, 1]), np.arange(16) // 8
    y = np.where(groups < 4, np.arange(16.0), 100 + groups)
    shuffles = np.array([Shuffler(y, groups, batches).shuffled_labels(x) for x in range(60)])
    assert set(shuffles[:, 0]) == set(range(8))
    assert (shuffles[:, :8:2] // 2 == shuffles[:, 1:8:2] // 2).all()
    assert set(shuffles[:, 8]) >= {104, 105, 106}
    assert (shuffles[:, 8:] > 100).all()
    assert (np.diff(shuffles[:, 8:11]) == 0).all()


@pytest.mark.parametrize(
    ("kind", "settings", "message"),
    [
        ("survival", {"specificity": 0.9}, "--specificity is for classes"),
        ("continuous", {"horizon": 5}, "--horizon is for survival"),
        ("continuous", {"selectors": ["relieff"]}, "'relieff' is for classes.* correlation"),
    ],
)
def test_a_setting_for_another_outcome_is_refused(kind, settings, message):
    with pytest.raises(InputError, match=message):
        quick(dataset_of(*drawn(kind)), **settings)


def test_a_dataset_made_in_python_is_checked_as_a_file_is():
    X, y = drawn("survival")
    with pytest.raises(InputError, match="negative time"):
        quick(dataset_of(X, survival_labels(True, y["time"] - 1)))
    y["time"][0] = np.nan
    y = np.rec.fromarrays([y["event"], y["time"]], names="Status,Days")
    assert quick(dataset_of(X, y), k=2).dataset.left_out == {"no label": 1}


def test_one_wild_amount_does_not_pick_the_features():
    X, y = drawn("continuous")
    X[0, 9], y[0] = 8, 300
    assert set(quick(dataset_of(X, y)).feature_table["feature"][:2]) == {"gene0", "gene1"}


def test_a_dozen_large_tissues_are_not_taken_for_patients():
    X, y = drawn("continuous", 180)
    unit = np.arange(180) % 12
    X, cells = X + X[unit], [f"u{x}" for x in unit]
    for name, is_grouped in (("tissue", False), ("cage", True)):
        dataset = safeguarded(dataset_of(X, y, sample_columns={name: cells}))
        assert bool(dataset.groups) == is_grouped
