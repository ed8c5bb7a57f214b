"""Training across cohorts, and what the estimate is for."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import roc_auc_score
from statsmodels.api import OLS

from benchmarks.travel import cohort, collection, moved
from featsieve import (
    InputError,
    PanelClassifier,
    PanelModel,
    PanelRegressor,
    find_panel,
    read_dataset,
)
from featsieve.cli import main
from featsieve.outcomes.outcome import Estimate
from featsieve.panel.travel.findings import next_cohort
from featsieve.selection.searches.panel.cohorts import agreement

QUICK = {"repeats": 1, "folds": 3, "permutations": 99}


def fitted(dataset, **more):
    return PanelClassifier(**more).fit(dataset.X, dataset.y, batches=dataset.batches)


def as_table(dataset):
    table = pd.DataFrame(dataset.X.round(4), dataset.sample_ids, dataset.feature_names)
    return table.assign(**{"class": np.array(dataset.classes)[dataset.y]}).rename_axis("sample")


@pytest.fixture(scope="module")
def sites():
    return collection(np.random.default_rng(0), [0.2, 0.5, 0.8], effect=1.3)


@pytest.fixture(scope="module")
def result(sites):
    return find_panel(sites, **QUICK)


@given(st.integers(0, 1000))
def test_no_cohorts_scale_has_a_say(sites, seed):
    X = sites.X[:, :30].copy()
    before = PanelClassifier(5, scale="none").fit(X, sites.y, batches=sites.batches)
    risks = before.predict_proba(X, batches=sites.batches)
    X[:60] = moved(np.random.default_rng(seed), X[:60])
    after = PanelClassifier(5, scale="none").fit(X, sites.y, batches=sites.batches)
    assert after.selected_.tolist() == before.selected_.tolist()
    assert after.predict_proba(X, batches=sites.batches) == pytest.approx(risks, abs=1e-3)


def test_a_cohort_of_one_class_changes_no_weight(sites):
    X, y = cohort(np.random.default_rng(1), 90, share=1, effect=1.3)
    batches = [*sites.batches, *["ward"] * 90]
    more = PanelClassifier().fit(np.r_[sites.X, 50 * X], np.r_[sites.y, y], batches=batches)
    expected = fitted(sites).predict_proba(sites.X, batches=sites.batches)
    assert more.predict_proba(sites.X, batches=sites.batches) == pytest.approx(expected, abs=1e-4)
    assert more.predict(50 * X, batches=batches[-90:]).mean() > 0.9


def test_a_feature_that_works_everywhere_beats_a_stronger_one_of_one_cohort():
    X, y = np.random.default_rng(1).normal(size=(600, 50)), np.arange(600) % 2
    X[:200, 0] += 9 * y[:200]
    X[:, 1] += 0.55 * y
    assert PanelClassifier(1).fit(X, y).selected_.tolist() == [0]
    assert PanelClassifier(1).fit(X, y, batches=np.arange(600) // 200).selected_.tolist() == [1]


def test_agreement_is_from_the_f_test_of_the_interaction():
    rng, y, is_in = np.random.default_rng(0), np.arange(90) % 2, np.eye(3).repeat(30, axis=0)
    terms = rng.normal(size=(90, 4)) + np.outer(y * is_in[:, 0], [0, 1, 2, 3])
    shared, own = np.c_[is_in, y], np.c_[is_in, is_in * y[:, None]]
    ratios = [OLS(x, own).fit().compare_f_test(OLS(x, shared).fit())[0] for x in terms.T]
    found = agreement(terms.astype(np.float32), np.eye(2)[y], is_in, is_in > 0)
    assert found == pytest.approx(1 / np.maximum(ratios, 1), rel=1e-3)


def test_counts_and_logs_train_together():
    rng, levels = np.random.default_rng(0), np.linspace(4, 11, 200)
    (first, y), (second, other), (new, truth) = (cohort(rng, 60, 0.5, 1.5) for _ in range(3))
    depths = np.exp2(rng.uniform(-3, 3, (2, 60, 1)))
    X = np.r_[rng.poisson(np.exp2(first + levels) * depths[0]), second + levels]
    model = PanelClassifier().fit(X, np.r_[y, other], batches=np.arange(120) // 60)
    calls = model.predict(rng.poisson(np.exp2(new + levels) * depths[1]), adapt=True)
    assert np.mean(calls == truth) > 0.9


def test_both_estimates_are_given_with_each_cohort_by_name(sites, result):
    found = result.summary["cohorts"]
    assert [each["name"] for each in found["each"]] == ["site0", "site1", "site2"]
    assert found["these_cohorts"]["estimate"] == result.estimate.value > 0.9
    assert found["new_cohort"]["estimate"] > 0.9
    assert "new samples from these cohorts" in str(result)
    assert "a new cohort" in str(result)
    effects = result.table.set_index("feature").filter(like="effect_in_")
    assert (effects.loc[["g0", "g2"]].to_numpy() * [[1], [-1]] > 0.5).all()
    other = find_panel(sites, **QUICK | {"splitter": "batch"})
    assert other.summary["cohorts"]["new_cohort"]["estimate"] == pytest.approx(other.estimate.value)
    assert other.summary["cohorts"]["these_cohorts"]["estimate"] > 0.9


def test_a_left_out_cohorts_labels_have_no_say_in_its_result(sites, result):
    y = sites.y.copy()
    y[:60] ^= 1
    flipped = find_panel(replace(sites, y=y), **QUICK).summary["cohorts"]["each"][0]
    assert flipped["estimate"] == pytest.approx(
        1 - result.summary["cohorts"]["each"][0]["estimate"]
    )


def test_the_next_cohorts_interval_is_students_prediction_interval():
    values = np.array([0.6, 0.7, 0.65, 0.72, 0.66])
    expected = stats.t.interval(0.95, 4, values.mean(), values.std(ddof=1) * 1.2**0.5)
    found = next_cohort([Estimate(x, x - 0.05, x + 0.05) for x in values], 0)
    assert found[1:] == pytest.approx(expected)


def test_cohorts_that_differ_only_in_their_share_of_cases_give_chance():
    results = [
        find_panel(collection(np.random.default_rng(seed), [0.1, 0.5, 0.9], effect=0), **QUICK)
        for seed in range(6)
    ]
    new = [each.summary["cohorts"]["new_cohort"]["estimate"] for each in results]
    assert np.mean(new) == pytest.approx(0.5, abs=0.07)
    assert np.mean([each.estimate.value for each in results]) == pytest.approx(0.5, abs=0.07)
    assert sum(each.has_panel for each in results) <= 1


def test_a_saved_model_knows_its_cohorts_and_refuses_another(sites, result, tmp_path):
    result.model.save(tmp_path / "model.json")
    model, table = PanelModel.load(tmp_path / "model.json"), as_table(sites)
    expected = fitted(sites).predict_proba(sites.X, batches=sites.batches)
    named = table.assign(batch=sites.batches)
    assert model.predict_proba(named) == pytest.approx(expected, abs=1e-3)
    assert model.predict_proba(named[70:71]) == pytest.approx(expected[70:71], abs=1e-3)
    with pytest.raises(InputError, match="For a new cohort give --adapt"):
        model.predict(table)


def test_a_file_for_each_cohort_and_two_for_validation(sites, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    table, rng = as_table(sites), np.random.default_rng(5)
    table[:60].drop(columns="g0").to_csv("uk.csv")
    table[60:120].iloc[:, ::-1].to_csv("us.tsv", sep="\t")
    table[120:].replace({"class": {"case": "Case"}}).to_csv("fr.csv")
    for name, lacking in {"north": "g1", "south": "g2"}.items():
        as_table(collection(rng, [0.3], 1.3)).drop(columns=lacking).to_csv(f"{name}.csv")
    files, flags = (
        ["uk.csv", "us.tsv", "fr.csv"],
        ["--folds", "3", "--repeats", "1", "--cores", "1"],
    )
    validation = ["--validation", "north.csv", "--validation", "south.csv"]
    assert main(["panel", *files, *flags, *validation]) == 0
    summary = json.loads((tmp_path / "results/uk/estimate.json").read_text())
    metrics = json.loads((tmp_path / "results/uk/validation.json").read_text())
    assert summary["n_candidates"] == 197
    assert {"g0", "g1", "g2"}.isdisjoint(summary["features"])
    assert [each["name"] for each in summary["cohorts"]["each"]] == ["fr", "uk", "us"]
    assert [(x["name"], x["auc"] > 0.9) for x in (metrics, *metrics["others"])] == [
        ("north", True),
        ("south", True),
    ]
    assert "Validation on south" in capsys.readouterr().out
    assert "south" in (tmp_path / "results/report.html").read_text()

    south = pd.read_csv("south.csv", index_col=0)
    south["class"] = south["class"].map({"case": "control", "control": "case"})
    south.assign(g5=0).to_csv("south.csv")
    again = find_panel(read_dataset(files), folds=3, repeats=1, validation=validation[1::2])
    assert again.summary["estimate"] == summary["estimate"]
    assert again.features == summary["features"]
    assert again.validation["others"][0]["auc"] < 0.2


def test_files_are_joined_by_name(tmp_path):
    (tmp_path / "a.csv").write_text("id,class,x,kind,y\n1,ill,1.5,p,2\n2,well,3.5,q,4\n")
    (tmp_path / "b.csv").write_text("id,y,z,kind,x,class\n1,5,0,r,6.5,Well\n2,7,1,q,8.5,other\n")
    dataset = read_dataset([tmp_path / "a.csv", tmp_path / "b.csv"])
    assert dataset.feature_names == ["x", "kind", "y"]
    assert dataset.X.tolist() == [[1.5, 0, 2], [3.5, 1, 4], [6.5, 2, 5], [8.5, 1, 7]]
    assert [dataset.classes[label] for label in dataset.y] == ["ill", "well", "well", "other"]
    assert (dataset.levels, dataset.batches) == ({1: ["p", "q", "r"]}, ["a", "a", "b", "b"])
    assert len(set(dataset.sample_ids)) == 4
    (tmp_path / "b.csv").write_text("id,class,w\n1,ill,1.5\n2,well,3.5\n")
    with pytest.raises(InputError, match="'b' shares no feature with 'a'"):
        read_dataset([tmp_path / "a.csv", tmp_path / "b.csv"])


def test_it_says_which_classes_never_share_a_batch(named):
    y = np.repeat([0, 1, 1, 2, 0], 8)
    X = np.random.default_rng(0).normal(size=(40, 30)) + 3 * np.eye(30)[y]
    dataset = named(X, y, batches=np.repeat(list("ppqqr"), 8).tolist())
    said = str(find_panel(dataset, **QUICK))
    assert "'a' and 'c' never share a batch" in said
    assert "8 of the 40 samples" in said
    assert "rests only on the batches with more than one class: 8 a, 16 b, 8 c" in said


def test_the_model_holds_in_a_cohort_with_another_scale_and_mix(sites):
    X, y = cohort(np.random.default_rng(3), 200, 0.15, 1.3)
    risks = fitted(sites).predict_proba(moved(np.random.default_rng(4), X), adapt=True)
    assert roc_auc_score(y, risks[:, 1]) > 0.95
    assert np.mean(risks.argmax(axis=1) == y) > 0.9


def written(folder, **tables):
    for name, table in tables.items():
        table.to_csv(folder / f"{name}.csv")
    return [folder / f"{name}.csv" for name in tables]


@pytest.mark.parametrize("share_ids", [True, False])
def test_the_same_people_in_several_files_are_no_new_cohort(tmp_path, share_ids):
    rng = np.random.default_rng(0)
    table = as_table(collection(rng, [0.5], effect=0))
    again = {name: table.add_prefix("" if share_ids else name, axis=0) for name in "abc"}
    for each in again.values():
        noise = (0.8 if share_ids else 0.3) * rng.normal(size=(60, 200))
        each.iloc[:, :200] = moved(rng, each.iloc[:, :200].to_numpy() + noise)
    result = find_panel(read_dataset(written(tmp_path, **again)), **QUICK)
    assert len(set(result.dataset.groups)) == 60
    assert (result.has_panel, result.summary["cohorts"]) == (False, None)


def test_a_file_may_have_one_class_but_a_small_one_no_scale_of_its_own(sites, tmp_path):
    table = as_table(sites)
    ward = table[60:120].query("`class` == 'case'")
    dataset = read_dataset(written(tmp_path, ward=ward, a=table[:60]))
    assert [dataset.classes[label] for label in dataset.y[:30]] == ["case"] * 30
    ward.iloc[:, :200] += 500
    with pytest.raises(InputError, match="'ward' is on another scale than 'a'"):
        read_dataset(written(tmp_path, a=table[:60], ward=ward[:10]))


def test_a_cohort_that_could_be_ct_is_asked_about_and_then_turned_round(sites):
    X = sites.X.copy()
    X[120:] = 26 - X[120:]
    with pytest.raises(InputError, match="could be Ct"):
        fitted(replace(sites, X=X))
    calls = fitted(replace(sites, X=X), scale="ct").predict(X, batches=sites.batches)
    assert np.mean(calls[120:] == sites.y[120:]) > 0.9


def test_an_amount_whose_mean_differs_between_cohorts(sites):
    X, rng = np.random.default_rng(0).normal(size=(180, 30)), np.random.default_rng(1)
    y = X[:, 0] + X[:, 1] + 0.5 * rng.normal(size=180) + 6 * (np.arange(180) // 60)
    risks = PanelRegressor().fit(X, y, batches=sites.batches).predict(X, batches=sites.batches)
    assert np.corrcoef(risks[:60], y[:60])[0, 1] > 0.85


def test_validation_takes_the_training_sheet_and_no_training_samples(
    sites, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    table = as_table(sites)
    values = table.drop(columns="class").T.rename_axis("gene")
    written(tmp_path, sheet=table["class"], a=values.iloc[:, :60], b=values.iloc[:, 60:120])
    written(tmp_path, c=values.iloc[:, 55:120])
    command = ["panel", "a.csv", "--samples", "sheet.csv", "--folds", "3", "--repeats", "1"]
    assert main([*command, "--validation", "c.csv"]) == 1
    assert "5 sample(s) of c.csv (--validation) are training samples" in capsys.readouterr().err
    assert main([*command, "--validation", "b.csv"]) == 0
    assert json.loads((tmp_path / "results/a/validation.json").read_text())["n_labelled"] == 60
