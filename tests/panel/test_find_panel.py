import json
from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from support import ROOT, planted

from featsieve import InputError, PanelClassifier, PanelModel, find_panel, write_report
from featsieve.outcomes.classes.outcome import Classes
from featsieve.outcomes.outcome import Estimate, Units
from featsieve.panel.baselines import lead
from featsieve.panel.nested import Nested, nested_predictions
from featsieve.panel.settings import DECLARED, PanelSettings
from featsieve.panel.setup import design_of, folds_of
from featsieve.panel.verdict import verdict_of
from featsieve.panel.words import headline


def quick(dataset, **settings):
    result = find_panel(dataset, **{"repeats": 1, "permutations": 99} | settings)
    json.dumps(result.summary, allow_nan=False)
    return result


def test_signal_gives_a_panel_of_the_planted_features(named):
    result = quick(named(*planted()))
    summary = result.summary
    assert set(result.features[:4]) < {"f0", "f1", "f2", "f3", "f4"}
    assert len(result.features) < 10
    assert (summary["verdict"], summary["confirmed"], result.p_value) == ("panel", True, 0.01)
    assert len(result.features) == summary["k"] == len(result.table)
    assert 0.7 < summary["auc_low"] < summary["auc"] == summary["estimate"]
    assert summary["baselines"]["random"]["lead"]["low"] > 0
    assert sum(row["outer_share"] for row in summary["choice"]["candidates"]) == pytest.approx(1)


def test_noise_gives_no_panel_an_empty_table_and_a_report(named, tmp_path):
    result = quick(named(*planted(n_informative=0)))
    assert (result.summary["verdict"], result.features, result.model) == ("no panel", [], None)
    assert "no more than shuffled" in str(result)
    assert result.table.empty
    assert {"feature", "direction", "missing_share", "substitutes"} <= set(result.table)
    result.save(tmp_path)
    assert "No panel" in write_report(tmp_path).read_text()
    with pytest.raises(InputError, match="found no panel"):
        PanelModel.load(tmp_path / "model.json")


def test_the_model_is_the_estimators_and_the_one_that_the_estimate_judges(named):
    X, y = planted(n_features=40, n_classes=3, shift=1.5)
    X[:, 4], X[::7, 0], X[::5, 4] = np.arange(60) % 4, np.nan, np.nan
    dataset = named(X, y, levels={4: list("wxyz")})
    result, estimator = quick(dataset), PanelClassifier(nominal=dataset.nominal)
    assert estimator.fit(X, y).selected_.tolist() == result.summary["columns"]
    assert estimator.predict_proba(X) == pytest.approx(result.model.predict_proba(dataset))


def test_a_test_fold_has_no_say_in_its_own_predictions(named):
    X, y = planted(shift=0.7)
    X = np.random.default_rng(0).poisson(np.exp(X / 3 + np.linspace(1, 8, 200))).astype(float)
    settings = PanelSettings(folds=3, repeats=1)
    folds = folds_of(named(X, y), settings)
    watched, *others = np.flatnonzero(folds.assignment[0] == 0)
    before = nested_predictions(design_of(named(X, y), settings), folds, [0])
    X, y = X.copy(), y.copy()
    X[others] = 100 * np.random.default_rng(0).exponential(size=X[others].shape)
    y[[watched, *others]] ^= 1
    after = nested_predictions(design_of(named(X, y), settings), replace(folds, y=y), [0])
    assert (before.scores[0, watched] == after.scores[0, watched]).all()
    assert (before.columns[0, 0] == after.columns[0, 0]).all()
    assert (before.columns[0, 1:] != after.columns[0, 1:]).any()
    for name, scores in before.baselines.items():
        assert scores[0, :, watched] == pytest.approx(after.baselines[name][0, :, watched])


def test_results_do_not_depend_on_jobs_or_threads(named, tmp_path, monkeypatch):
    dataset, settings = named(*planted(n_classes=3, shift=1)), PanelSettings(folds=3, repeats=2)
    design, folds = design_of(dataset, settings), folds_of(dataset, settings)
    together = nested_predictions(design, folds, [0, 1])
    monkeypatch.setenv("OMP_NUM_THREADS", "3")
    files = [tmp_path / f"{repeat}.npz" for repeat in (0, 1)]
    for repeat, file in enumerate(files):
        nested_predictions(design, folds, [repeat]).save(file)
    np.testing.assert_equal(vars(Nested.load(files)), vars(together))


@pytest.mark.parametrize("n_features", [20, 200], ids=["tall", "wide"])
def test_the_baseline_of_all_features_is_scikit_learns_ridge_logistic(named, n_features):
    X, y = planted(n_features=n_features, shift=0.8)
    result = quick(named(X, y), folds=3)
    model = make_pipeline(StandardScaler(), LogisticRegression(C=2, tol=1e-8))
    aucs = cross_val_score(
        model, X, y, cv=PredefinedSplit(*result.folds.assignment), scoring="roc_auc"
    )
    assert result.summary["baselines"]["all"]["estimate"] == pytest.approx(aucs.mean(), abs=0.011)


def test_a_pooled_lead_has_about_the_interval_of_one_by_fold():
    rng, y = np.random.default_rng(0), np.arange(400) % 2
    logits = np.array([[1.5], [0.5]]) * y + rng.normal(size=(2, 400))
    panel, rival = np.stack([1 / (1 + np.exp(logits)), 1 / (1 + np.exp(-logits))], axis=-1)[:, None]
    units = Units(y, (np.arange(400) // 2 % 20)[None])
    by_fold, pooled = (
        lead(Classes(["a", "b"]), each, panel, rival[None])
        for each in (units, units._replace(batches=np.arange(400) // 200))
    )
    assert pooled[:3] == pytest.approx(by_fold[:3], abs=0.025)


def test_other_selectors_can_compete(named):
    X, y = planted(n_informative=2, shift=3)
    summary = quick(
        named(X, y), selectors=["random", "f_test", "ensemble"], k=[2, 4], folds=3
    ).summary
    assert (summary["selector"], sorted(summary["features"])) == ("ensemble", ["f0", "f1"])
    by_chance = [x["auc"] for x in summary["choice"]["candidates"] if x["selector"] == "random"]
    assert len(by_chance) == 2
    assert max(by_chance) < 0.75


def test_a_tolerance_bounds_what_is_given_up(named):
    dataset = named(*planted(n_samples=1000, n_features=20, n_informative=20, shift=1.5))
    free, bound = (quick(dataset, folds=2, tolerance=x).summary["choice"] for x in (None, 0))
    assert free["margin"] > bound["margin"] == 0
    assert free["size"] < bound["size"]


@pytest.mark.parametrize(("ties", "first"), [("statistic", "a"), ("file_order", "z")])
@pytest.mark.parametrize("selectors", [[], ["f_test"]])
def test_ties_decide_between_copies(named, ties, first, selectors):
    X, y = planted(n_features=3, n_informative=1, shift=4)
    dataset = replace(named(X[:, [0, 0, 1]], y), feature_names=["z", "a", "noise"])
    assert quick(dataset, k=1, ties=ties, selectors=selectors, folds=2).features == [first]


@pytest.mark.parametrize(
    ("estimate", "start", "phrase"),
    [
        (Estimate(0.48, 0.3, 0.7), "No panel", "no better than chance"),
        (Estimate(0.58, 0.48, 0.68), "An unconfirmed panel", "the panel is unconfirmed"),
        (Estimate(0.7, 0.51, 0.9), "A panel of", "estimated at 0.70"),
    ],
)
def test_the_headline_follows_the_interval(named, estimate, start, phrase):
    dataset, statistics = named(*planted()), np.arange(100.0)[::-1, None]
    verdict = verdict_of(
        dataset, design_of(dataset, PanelSettings()), estimate, None, statistics, 1
    )
    summary = {"verdict": "panel" * verdict.has_panel, "confirmed": verdict.is_confirmed}
    summary |= {"features": ["f0"], "added": None, "outcome": "classes", "estimate": estimate.value}
    assert headline(summary).startswith(start)
    assert phrase in verdict.reason


@pytest.mark.parametrize("splitter", ["stratified", "batch"])
def test_batches_that_follow_the_classes_give_no_panel(named, splitter):
    X, y = planted()
    result = quick(named(X, y, batches=list(map(str, y))), splitter=splitter)
    assert "cannot be told apart" in result.summary["reason"]


@pytest.mark.parametrize("sizes", [(1, 1), (1, 9), (2, 2), (3, 3), (12, 8, 2, 1)])
@pytest.mark.parametrize("folds", ["auto", 100])
def test_tiny_classes_run(named, sizes, folds):
    y = np.repeat(np.arange(len(sizes)), sizes)
    X = np.random.default_rng(0).normal(size=(len(y), 4)) + 5 * np.eye(4)[y]
    summary = quick(named(X, y), folds=folds, permutations=999).summary
    assert 0 <= summary["auc_low"] <= summary["auc"] <= summary["auc_high"] <= 1
    assert (summary["verdict"] == "panel") == (sum(sizes) > 20)
    assert "so few samples" in " ".join(summary["notes"])


def test_folds_of_one_patient_are_pooled(named):
    groups = np.arange(48) // 4
    X = np.random.default_rng(0).normal(size=(48, 30))
    X[:, :2] += 4 * (groups % 2)[:, None]
    summary = quick(named(X, groups % 2, groups=list(map(str, groups))), folds=12).summary
    assert (summary["verdict"], summary["auc_kind"]) == ("panel", "pooled")
    assert summary["auc"] > 0.95


@pytest.mark.parametrize("value", [1, np.nan])
def test_constant_features_give_no_panel(named, value):
    result = quick(named(np.full((20, 3), value), np.arange(20) % 2))
    assert (result.has_panel, result.estimate.value) == (False, 0.5)


def test_the_table_describes_each_feature(named):
    X, y = planted(n_informative=2, shift=4)
    X[:, 1] += 4 * y
    X[:3, 0] = np.nan
    X[:, 7] = 4.5 * X[:, 7] - X[:, 1]
    annotation = {"symbol": [f"G{c}" for c in range(200)], "auc": ["text"] * 200}
    result = quick(named(X, y, annotation=annotation), k=2)
    shown = ["feature", "symbol", "direction", "missing_share", "fold_share", "annotation_auc"]
    assert result.table[shown].values.tolist() == [
        ["f1", "G1", "higher in b", 0.0, 1.0, "text"],
        ["f0", "G0", "lower in b", 0.05, 1.0, "text"],
    ]
    assert result.table["substitutes"][0] == f"G7 ({np.corrcoef(X[:, 1], X[:, 7])[0, 1]:.2f})"
    assert "Features: G1, G0" in str(result)


def test_stability_selection_keeps_the_planted_features_within_its_bound(named):
    settings = {"stability_selection": True, "stability_threshold": 0.9, "k": 10, "folds": 2}
    found = quick(named(*planted()), **settings).summary["stability_selection"]
    assert sorted(found["features"]) == ["f0", "f1", "f2", "f3", "f4"]
    assert found["expected_false_picks"] == pytest.approx(100 / (0.8 * 200))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"permutation": 99}, "Did you mean 'permutations'"),
        ({"alpha": 2}, "`alpha`"),
        ({"keep": "f999"}, "no feature 'f999' for --keep"),
        ({"selectors": "relief"}, "Did you mean 'relieff'"),
    ],
)
def test_wrong_settings_are_named(named, settings, message):
    with pytest.raises(InputError, match=message):
        find_panel(named(*planted()), **settings)


def test_the_manuals_table_is_the_settings():
    page = (ROOT / "docs/panel.md").read_text()
    for name, each in DECLARED.items():
        key = f"panel.{name}" if each.metadata["where"] == "panel" else name
        flag = f"`--{name}`" if each.metadata["flag"] else ""
        default = (
            "none" if each.default in (None, ()) else f"`{json.dumps(each.default).strip(chr(34))}`"
        )
        meaning = each.metadata["schema"]["description"]
        assert f"| `{key}` | {flag} | {default} | {meaning} |" in page
