"""The choice and the fit, mostly through `PanelClassifier`."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GridSearchCV
from sklearn.utils.estimator_checks import parametrize_with_checks
from support import planted

from featsieve import InputError, PanelClassifier
from featsieve.panel.plan import contenders, labelling_shares
from featsieve.panel.sizing import costs
from featsieve.selection.table import selector


def split(n_training=60, **shape):
    X, y = planted(n_samples=n_training + 2000, **shape)
    return X[:n_training], y[:n_training], X[n_training:], y[n_training:]


@parametrize_with_checks([PanelClassifier()])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("n_markers", [1, 2, 3])
def test_perfect_markers_are_not_padded(n_markers):
    X, y = planted(n_informative=n_markers, n_classes=n_markers + 1, shift=12)
    assert sorted(PanelClassifier().fit(X, y).selected_) == list(range(n_markers))


def test_a_size_that_is_lowest_by_luck_does_not_win():
    sizes = [1, 2, 3, 5, 10, 20, 50]
    losses = np.array([0.9, 0.72, 0.88, 0.85, 0.8, 0.75, 0.74])
    assert sizes[costs(losses, sizes, 60, 0.004).argmin()] == 20
    assert sizes[costs(losses, sizes, 60_000, 0.004).argmin()] == 2


def test_probabilities_are_calibrated_and_near_the_class_shares_on_noise():
    slopes, strays = [], []
    for seed in range(15):
        X, y, new_X, new_y = split(n_informative=10, shift=0.9, seed=seed)
        p = PanelClassifier().fit(X, y).predict_proba(new_X)
        slopes.append(LogisticRegression(C=1e6).fit(np.diff(np.log(p)), new_y).coef_.item())
        p = PanelClassifier().fit(X[:, 10:], y).predict_proba(new_X[:, 10:])
        strays.append(np.abs(p[:, 1] - y.mean()).mean())
    assert 0.8 < np.median(slopes) < 1.25
    assert np.mean(strays) < 0.06


def test_no_value_however_wild_moves_a_score_more_than_the_training_extremes():
    X, y = planted()
    model = PanelClassifier(k=5).fit(X, y)
    wild = model.predict_proba(np.where(X[:4] > 0, 1e12, -1e12))
    assert wild == pytest.approx(model.predict_proba(np.where(X[:4] > 0, X.max(0), X.min(0))))


def test_skew_and_outliers_cost_little():
    X, y, new_X, new_y = split(shift=1.3, seed=3)
    clean = roc_auc_score(new_y, PanelClassifier().fit(X, y).predict_proba(new_X)[:, 1])
    X, new_X = np.exp(2 * X) - 5, np.exp(2 * new_X) - 5
    X[np.arange(5), np.arange(5)] = 1e9
    assert (
        roc_auc_score(new_y, PanelClassifier().fit(X, y).predict_proba(new_X)[:, 1]) > clean - 0.04
    )


def test_column_order_has_no_say():
    X, y = planted(shift=1)
    frame = pd.DataFrame(np.hstack([X, X[:, :5]])).add_prefix("g")
    first, second = (PanelClassifier().fit(each, y) for each in (frame, frame.iloc[:, ::-1]))
    assert list(frame.columns[first.selected_]) == list(frame.columns[::-1][second.selected_])


def test_kept_features_lead_and_covariates_do_not_count():
    X, y = planted(shift=3)
    frame = pd.DataFrame(X).add_prefix("g").assign(sex=np.where(X[:, 9] > 0, "f", "m"))
    model = PanelClassifier(k=3, covariates=["sex", 0], keep="g50").fit(frame, y)
    assert model.selected_[0] == 50
    assert set(model.selected_[1:]) < {1, 2, 3, 4}
    assert len(model.selected_) == 3
    assert pickle.loads(pickle.dumps(model)).score(frame, y) > 0.95


def test_features_that_only_mark_the_batch_are_passed_over():
    X, y = planted(n_samples=120, n_informative=3, shift=1.5)
    batches = np.where(np.arange(120) % 6 == 0, 1 - y, y)
    X[:, 100:] += 6 * batches[:, None] * np.random.default_rng(1).normal(size=100)
    assert PanelClassifier(k=3).fit(X, y).selected_.max() >= 100
    assert sorted(PanelClassifier(k=3).fit(X, y, batches=batches).selected_) == [0, 1, 2]


def test_it_works_in_a_grid_search_with_text_labels():
    X, y = planted(n_features=30)
    search = GridSearchCV(PanelClassifier(), {"k": [1, 5]}, scoring="neg_log_loss", cv=3)
    assert search.fit(X, np.array(["well", "ill"])[y]).best_params_ == {"k": 5}


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"k": 0}, "`k`"),
        ({"k": "best"}, "`k`"),
        ({"scale": "count"}, "Did you mean 'counts'"),
        ({"keep": [999]}, "no column 999 for `keep`"),
        ({"covariates": "age"}, "Give column numbers"),
        ({"covariates": [0], "keep": [0]}, "A covariate is no feature"),
    ],
)
def test_wrong_parameters_are_named(parameters, message):
    with pytest.raises(InputError, match=message):
        PanelClassifier(**parameters).fit(*planted())


def test_panel_alone_competes_unless_others_are_named():
    study = {"near": selector("relieff", neighbours=3) | {"name": "near"}}
    assert list(contenders([], study)) == ["panel"]
    assert contenders(["near", "lasso"], study) == {"lasso": selector("lasso")} | study
    with pytest.raises(InputError, match="names 'cfs'"):
        contenders(["cfs"], study)


@pytest.mark.parametrize("test", ["features", "nested"])
@pytest.mark.parametrize("is_small", [True, False])
def test_jobs_share_out_every_labelling_once(test, is_small):
    shares = labelling_shares({"test": test, "permutations": 1234}, is_small)
    assert [number for share in shares for number in share] == list(range(1235))
