import json
from dataclasses import replace

import numpy as np
import pytest
from support import planted

from featsieve.outcomes.classes.auc import Estimate
from featsieve.panel.design import Design
from featsieve.panel.stability_selection import stable_features
from featsieve.panel.table import effect, panel_table, substitutes
from featsieve.selection.table import selector


def reported(conclusion):
    return json.loads(json.dumps(conclusion.to_json("features"), allow_nan=False))


def test_signal_gives_a_panel_of_the_planted_features(named, study):
    estimate = reported(study(named(*planted())))
    assert estimate["verdict"] == "panel"
    assert set(estimate["features"]) <= {"f0", "f1", "f2", "f3", "f4"}
    assert len(estimate["features"]) == estimate["k"]
    assert estimate["test"]["p_value"] == 0.01
    assert 0.7 < estimate["auc_low"] < estimate["auc"]
    assert sum(row["outer_share"] for row in estimate["choice"]["candidates"]) == pytest.approx(1)


def test_noise_gives_no_panel_and_an_empty_table(named, study):
    conclusion = study(named(*planted(n_informative=0)))
    estimate, table = reported(conclusion), panel_table(conclusion, {"f": selector("f_test")})
    assert (estimate["verdict"], estimate["features"]) == ("no panel", [])
    assert "no more than shuffled" in estimate["reason"]
    assert table.empty
    assert {"feature", "rank_f", "substitutes"} <= set(table)


def test_a_signal_that_the_panels_miss_is_said_to_be_so(named, study):
    conclusion = study(named(*planted()))
    assert not replace(conclusion, estimate=Estimate(0.48, 0.3, 0.7)).has_panel
    doubtful = reported(replace(conclusion, estimate=Estimate(0.6, 0.4, 0.8)))
    assert "interval reaches 0.5" in doubtful["notes"][0]


def test_batches_that_follow_the_classes_give_no_panel(named, study):
    X, y = planted()
    for splitter in ("stratified", "batch"):
        conclusion = study(named(X, y, batches=list(map(str, y))), splitter=splitter)
        assert "cannot show a signal (p = 1," in reported(conclusion)["reason"]


@pytest.mark.parametrize("sizes", [(1, 1), (1, 9), (2, 2), (3, 3), (12, 8, 2, 1)])
@pytest.mark.parametrize("folds", ["auto", 100])
def test_tiny_classes_run(named, study, sizes, folds):
    y = np.repeat(np.arange(len(sizes)), sizes)
    X = np.random.default_rng(0).normal(size=(len(y), 4)) + 5 * np.eye(4)[y]
    estimate = reported(study(named(X, y), folds))
    assert 0 <= estimate["auc_low"] <= estimate["auc"] <= estimate["auc_high"] <= 1
    assert (estimate["verdict"] == "panel") == (sum(sizes) > 20)
    assert "so few samples" in " ".join(estimate["notes"])


def test_folds_of_one_patient_are_pooled(named, study):
    groups = np.arange(48) // 4
    X = np.random.default_rng(0).normal(size=(48, 30))
    X[:, :2] += 4 * (groups % 2)[:, None]
    estimate = reported(study(named(X, groups % 2, groups=list(map(str, groups))), folds=12))
    assert (estimate["verdict"], estimate["auc_kind"]) == ("panel", "pooled")
    assert estimate["auc"] > 0.95


def test_constant_features_give_no_panel(named, study):
    conclusion = study(named(np.ones((20, 3)), np.arange(20) % 2))
    assert (conclusion.has_panel, conclusion.estimate.auc) == (False, 0.5)


def test_the_table_describes_each_feature(named, study):
    X, y = planted(n_informative=2, shift=4)
    X[:, 1] += 4 * y
    annotation = {"symbol": [f"G{c}" for c in range(200)], "auc": ["text"] * 200}
    table = panel_table(study(named(X, y, annotation=annotation)), {"f": selector("f_test")})
    assert table[["feature", "symbol", "direction", "fold_share", "rank_f"]].values.tolist() == [
        ["f1", "G1", "higher in b", 1.0, 1],
        ["f0", "G0", "lower in b", 1.0, 2],
    ]
    assert table["annotation_auc"].tolist() == ["text", "text"]


def test_effects_by_hand(named):
    X = np.array([[1, 2, 3, np.nan, 3, 4, 5], [0, 0, 1, 0, 2, 2, 2], [7] * 7]).T
    dataset = named(X, [0, 0, 0, 0, 1, 1, 1], levels={1: ["x", "y", "z"]})
    # Means 2 apart, a pooled deviation of 1, and Hedges' factor 1 - 3 / 15.
    assert effect(dataset, 0) == ("higher in b", pytest.approx(1.6), pytest.approx(8.5 / 9))
    assert effect(dataset, 1)[::2] == ("level z commoner in b", 1.0)
    assert effect(dataset, 2) == ("none", 0, 0.5)
    assert effect(named(X[:, :1], [0, 1, 1, 1, 2, 2, 2]), 0).direction == "higher in c"


def test_substitutes_are_the_closest_features_outside_the_panel(named):
    X, y = planted(n_informative=0)
    X[:, 1], X[:, 7], X[:, 9] = X[:, 0], X[:, 0] + 0.7 * X[:, 7], 0.3 * X[:, 9] - X[:, 0]
    r = np.corrcoef(X.T)[0]
    expected = f"f9 ({r[9]:.2f}); f7 ({r[7]:.2f})"
    assert substitutes(named(X, y), [0, 1, 2]) == [expected, expected, ""]


def test_stability_selection_keeps_the_planted_features_within_its_bound(named):
    found = stable_features(Design(named(*planted())), selector("f_test"), 10, 0.9, seed=0)
    assert sorted(found["features"]) == ["f0", "f1", "f2", "f3", "f4"]
    assert found["expected_false_picks"] == pytest.approx(100 / (0.8 * 200))
