import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from support import planted

from featsieve import InputError, PanelModel
from featsieve.panel.deployment.document import without_panel

FORMAT_1 = Path(__file__).with_name("model_format_1.json")
FORMAT_2 = FORMAT_1.with_name("model_format_2.json")
PANEL = ["f3", "f0", "f4", "f1", "f2"]


def frame(X):
    return pd.DataFrame(X).add_prefix("f")


@pytest.fixture
def model(named):
    return PanelModel.fit(named(*planted(n_features=8)), PANEL)


def test_a_saved_model_gives_the_same_scores_on_shuffled_columns(model, tmp_path):
    model.save(tmp_path / "model.json")
    new = frame(planted(n_features=8, seed=1)[0])
    scores = PanelModel.load(tmp_path / "model.json").predict_proba(new.iloc[:, ::-1])
    assert (scores == model.predict_proba(new)).all()


def test_format_1_still_loads_and_means_what_it_did():
    model = PanelModel.load(FORMAT_1)
    new = pd.DataFrame(
        {"grade": ["high", "low", None], "GENE2": [3, 15, 7], "GENE1": [63, None, 15]}
    )
    # By hand: log2(x + 1), fill, (x - mean) / scale, then the weights' difference and intercepts.
    logits = [(6 - 4) / 2 * 2 + (2 - 3) * -1 + 1.5, 0 + (4 - 3) * -1 - 0.5, 0 + 0 - 0.5]
    expected = 1 / (1 + np.exp(-np.array(logits)))
    np.testing.assert_allclose(model.predict_proba(new)[:, 1], expected)
    assert model.predict(new) == ["tumour", "normal", "normal"]


def test_absent_and_repeated_features_are_refused(model):
    new = frame(planted(n_features=8)[0])
    with pytest.raises(InputError, match="lacks 2 of the panel's 5 features: 'f3', 'f1'"):
        model.predict(new.drop(columns=["f1", "f3"]))
    with pytest.raises(InputError, match="Several columns are named 'f0'"):
        model.predict(new.rename(columns={"f7": "f0"}))
    with pytest.raises(InputError, match="matched by name"):
        model.predict(new.to_numpy())
    with pytest.raises(InputError, match="takes 'f0' as a number"):
        model.predict(new.assign(f0="text"))


def test_a_name_that_the_file_repeats_is_pointed_out(model):
    with pytest.warns(UserWarning, match="repeat in the file.*'f0'"):
        model.predict(frame(planted(n_features=8)[0]).rename(columns={"f7": "f0#2"}))


def test_an_unseen_level_counts_as_missing_with_a_warning():
    model = PanelModel.load(FORMAT_1)
    new = pd.DataFrame({"GENE1": [15, 15], "GENE2": [7, 7], "grade": ["unheard", None]})
    with pytest.warns(UserWarning) as caught:
        scores = model.predict_proba(new)
    assert "'grade = unheard'" in str(caught[0].message)
    assert (scores[0] == scores[1]).all()


@pytest.mark.parametrize(
    "change", [lambda X: np.exp2(X + 3), lambda X: X + 4, lambda X: X / 100, lambda X: X * 50]
)
def test_a_shifted_scale_is_refused(model, change):
    with pytest.raises(InputError, match="scale has shifted"):
        model.predict(frame(change(planted(n_features=8, seed=1)[0])))


def test_one_feature_in_another_unit_is_refused(model):
    new = frame(planted(n_features=8, seed=1)[0])
    with pytest.raises(InputError, match="in 1 of 5 features, such as 'f4'"):
        model.predict(new.assign(f4=new["f4"] / 1000))


def test_one_sample_on_a_log_scale_is_refused_by_a_model_of_raw_values(named):
    X, y = planted(n_features=5)
    model = PanelModel.fit(named(np.exp2(X + 9), y), PANEL)
    with pytest.raises(InputError, match="outside the training range"):
        model.predict(frame(X[:1] + 9))


@pytest.mark.parametrize("n_samples", [1, 10, 500])
def test_cohorts_on_the_same_scale_raise_no_alarm_whatever_their_classes(model, named, n_samples):
    for seed in range(20):
        X, y = planted(n_samples=1000, n_features=8, seed=seed + 1)
        for rows in (np.arange(n_samples), np.flatnonzero(y)[:n_samples]):
            assert model.apply(named(X[rows], y[rows]))[1] == []


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 3}, "has format 3.*Upgrade"),
        ({"format": "1"}, "not a featsieve model"),
        ({"weights": [[1, 2]]}, "damaged: 'weights' should be 5 x 2"),
        ({"weights": "none"}, "damaged"),
        ({"intercepts": [0, None]}, "damaged: 'intercepts'"),
        ({"features": ["GENE1", "GENE1", "grade"]}, "distinct names"),
        ({"classes": "ab"}, "distinct names"),
        ({"levels": {}}, "damaged: n_levels"),
        ({"transform": "sqrt"}, "no transform 'sqrt'"),
        ({"preprocessing": {}}, "damaged: it lacks"),
        ({"training": []}, "damaged"),
    ],
)
def test_a_damaged_or_newer_model_is_refused(tmp_path, change, message):
    file = tmp_path / "model.json"
    file.write_text(json.dumps(json.loads(FORMAT_1.read_text()) | change))
    with pytest.raises(InputError, match=message):
        PanelModel.load(file)


@pytest.mark.parametrize("content", [b"", FORMAT_1.read_bytes()[:200], b"\x80\x04\x95", b"[1]"])
def test_a_file_that_is_no_model_is_refused(tmp_path, content):
    (tmp_path / "model.json").write_bytes(content)
    with pytest.raises(InputError, match=r"Give a study's model\.json"):
        PanelModel.load(tmp_path / "model.json")


def test_no_panel_is_refused_with_its_reason(tmp_path):
    (tmp_path / "model.json").write_text(json.dumps(without_panel("It could be chance.")))
    with pytest.raises(InputError, match=r"found no panel\. It could be chance"):
        PanelModel.load(tmp_path / "model.json")


def test_one_outlier_is_no_shift_of_scale(model, named):
    X, y = planted(n_samples=12, n_features=8, seed=1)
    X[0, 4] = 60
    assert model.apply(named(X, y))[1] == []


def test_format_1_counts_per_million_need_the_same_genes(tmp_path):
    old = json.loads(FORMAT_1.read_text()) | {"transform": "log_cpm", "n_features_measured": 4}
    (tmp_path / "model.json").write_text(json.dumps(old))
    model = PanelModel.load(tmp_path / "model.json")
    new = pd.DataFrame({"GENE1": [126], "GENE2": [6], "GENE3": [2e6 - 132], "grade": ["high"]})
    assert model.predict_proba(new)[0, 1] == pytest.approx(1 / (1 + np.exp(-4.5)))
    with pytest.raises(InputError, match="only over the same genes"):
        model.predict(new.assign(GENE4=5))


def test_format_1_is_saved_as_format_2_with_the_same_scores(tmp_path):
    PanelModel.load(FORMAT_1).save(tmp_path / "model.json")
    new = pd.DataFrame({"GENE1": [63, None], "GENE2": [3, 15], "grade": ["high", "middle"]})
    scores = [PanelModel.load(f).predict_proba(new) for f in (FORMAT_1, tmp_path / "model.json")]
    np.testing.assert_array_equal(*scores)


def test_format_2_means_what_its_page_says():
    new = pd.DataFrame({"A": [14, 600], "R1": [8, 4], "R2": [32, 16], "R3": [999, 64], "sex": "m"})
    # Size factors 2 and 1. So A is log2(7 + 1) = 3, midway up its curve; and then past its end.
    logits = np.array([2 * 0.0 + 0.5 - 1, 2 * 1.0 + 0.5 - 1])
    scores = PanelModel.load(FORMAT_2).predict_proba(new)
    np.testing.assert_allclose(scores[:, 1], 1 / (1 + np.exp(-logits)))


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("terms", 0, "knots"), [4, 2], "should ascend"),
        (("terms", 0, "heights"), [1], "'heights' should be 2"),
        (("terms", 0, "weights"), [1, None], "'weights' should be 2"),
        (("terms", 0, "variable"), "B", "damaged"),
        (("scale", "offset"), -1, "above 0"),
        (("scale", "kind"), "roots", "no scale 'roots'"),
        (("reading", "samples!"), "x", "not a reading option"),
        (("outcome",), "moods", "no outcome 'moods'"),
    ],
)
def test_a_damaged_model_of_format_2_is_refused(tmp_path, path, value, message):
    part = document = json.loads(FORMAT_2.read_text())
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    (tmp_path / "model.json").write_text(json.dumps(document))
    with pytest.raises(InputError, match=message):
        PanelModel.load(tmp_path / "model.json")
