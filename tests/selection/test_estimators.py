import numpy as np
import pandas as pd
import pytest
from sklearn.feature_selection import SelectKBest, f_classif
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator
from support import batch_of, planted

import featsieve
from featsieve import EnsembleSelector, InputError, NamedSelector, info_gain
from featsieve.selection.engine import run_selector
from featsieve.selection.plugin import as_method


@pytest.mark.filterwarnings("ignore:No features were selected", "ignore:Skipping check")
@pytest.mark.parametrize("name", [name for name in featsieve.__all__ if name.endswith("Selector")])
def test_scikit_learns_checks_pass(name):
    results = check_estimator(getattr(featsieve, name)(), on_fail=None)
    assert len(results) > 30
    assert [(r["check_name"], r["exception"]) for r in results if r["status"] == "failed"] == []


def test_a_grid_search_keeps_the_frames_names():
    X, y = planted(n_features=30, n_informative=2, shift=3)
    frame = pd.DataFrame(X).add_prefix("gene")
    pipeline = make_pipeline(EnsembleSelector(), LogisticRegression())
    search = GridSearchCV(pipeline, {"ensembleselector__k": [1, 2]}, cv=3, scoring="neg_log_loss")
    best = search.fit(frame, y).best_estimator_
    assert best[0].get_feature_names_out().tolist() == ["gene0", "gene1"]


def test_a_score_function_serves_select_k_best():
    X, y = planted(n_features=30, n_informative=2, shift=3)
    assert SelectKBest(info_gain, k=2).fit(X, y).get_support(indices=True).tolist() == [0, 1]


def test_nominal_columns_by_type_mask_number_or_name():
    codes, y = [0, 1, 2] * 4, [0, 1, 0] * 4
    frame = pd.DataFrame({"a": codes}, index=range(12, 0, -1))
    bits = [pytest.approx(0.918296, abs=1e-6)]
    assert info_gain(frame.astype("category"), pd.Series(y)).tolist() == bits
    assert info_gain(frame.astype(str), y).tolist() == bits
    for nominal in ["all", [True], [0], ["a"]]:
        assert info_gain(frame, y, nominal).tolist() == bits
    assert NamedSelector(k=1).fit_transform(frame.astype("category"), y).shape == (12, 1)


def test_many_integer_classes_are_classes_and_a_missing_label_is_left_out():
    y = np.repeat(np.arange(16.0), 4)
    X = np.r_[y, 0][:, None]
    assert info_gain(X, np.r_[y, np.nan]) == pytest.approx([4])


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        ([[1], [np.inf]], [0, 1], "infinity at row 1, column 0"),
        ([[1], [2]], [0, 0], "only one class"),
        ([[1], [2]], [0.5, 1.7], "continuous"),
        ([[1], [2]], [0, 1, 1], "2 rows"),
        ([["a"], ["b"]], [0, 1], "nominal"),
    ],
)
def test_bad_arrays_are_refused(X, y, message):
    with pytest.raises(InputError, match=message):
        info_gain(X, y)


@pytest.mark.parametrize(
    ("name", "arguments", "kind"),
    [
        ("f_classif", {}, "ranker"),
        ("SelectKBest", {"score_func": {"import": "sklearn.feature_selection.f_classif"}}, "sized"),
        ("SelectKBest", {"k": 3}, "subset"),
    ],
)
def test_a_plugin_selects_as_scikit_learn_does(name, arguments, kind):
    X, y = planted(n_features=30, shift=1)
    method = as_method("mine", f"sklearn.feature_selection.{name}", arguments)
    assert method["kind"] == kind
    subset = run_selector(method, batch_of(X, y), [3]).subsets(3)[0]
    assert subset.tolist() == np.argsort(-f_classif(X, y)[0])[:3].tolist()


@pytest.mark.parametrize(
    ("estimator", "message"),
    [
        (EnsembleSelector(k=0), "k is 0"),
        (EnsembleSelector(bootstraps=-3), "bootstraps is -3"),
        (EnsembleSelector(merge="meen"), "Did you mean 'mean'"),
        (EnsembleSelector(members="relieff"), "Give a list"),
        (EnsembleSelector(members=[]), "Give a list"),
        (EnsembleSelector(members=["none"]), "cannot vote"),
        (featsieve.JMISelector(discretiser="equal_width", bins=2.5), "bins is 2.5"),
        (featsieve.RoughSetSelector(clusters=2.5), "clusters is 2.5"),
        (featsieve.RoughSetSelector(heuristic="zong"), "Did you mean 'zhong'"),
        (NamedSelector("relieff", params={"neighbours": -1}), "neighbours is -1"),
    ],
)
def test_parameters_out_of_range_are_refused(estimator, message):
    with pytest.raises(InputError, match=message):
        estimator.fit(*planted(n_features=20))


def test_a_random_state_seeds_the_draw():
    def draw(seed):
        estimator = NamedSelector("random", random_state=np.random.RandomState(seed))
        return estimator.fit(*planted()).selected_.tolist()

    assert draw(1) == draw(1) != draw(2)


def test_a_refit_by_a_search_leaves_no_rankers_scores():
    estimator = NamedSelector("f_test").fit(*planted())
    assert not hasattr(estimator.set_params(method="mrmr").fit(*planted()), "scores_")
