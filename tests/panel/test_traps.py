"""Whole studies whose design or values would give a false answer, from file to prediction."""

import io

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score
from support import planted

from benchmarks.traps import TRAPS, figures, study
from featsieve import find_panel, read_dataset
from featsieve.cli import main

QUICK = {"repeats": 1, "folds": 4, "permutations": 99}


@pytest.mark.parametrize("trap", TRAPS)
def test_the_design_alone_gives_no_panel_and_a_signal_beside_it_is_found(trap):
    null = figures(trap, 0, 6, **QUICK)
    assert null["announced"] <= 1 / 3
    assert null["auc"] == pytest.approx(0.5, abs=0.1)
    assert figures(trap, 1.5, 1, **QUICK) == pytest.approx(
        {"announced": 1, "auc": 1, "real": 1}, abs=0.1
    )


@pytest.mark.parametrize(
    ("trap", "option"),
    [
        ("patients", {"group": "none"}),
        ("batch", {"batch": "none"}),
        ("depth", {"transform": "none"}),
    ],
)
def test_each_trap_does_catch_a_study_whose_safeguard_is_off(trap, option, tmp_path):
    TRAPS[trap](np.random.default_rng(0), 0).to_csv(tmp_path / "a.csv", index=False)
    result = find_panel(read_dataset(tmp_path / "a.csv", **option), **QUICK)
    assert result.has_panel
    assert result.estimate.value > 0.7


def test_a_site_that_is_the_class_gives_no_panel_and_says_so():
    X, y = planted()
    table = pd.DataFrame(X).add_prefix("g").assign(label=y, Hospital=np.array(["Bern", "Graz"])[y])
    assert (
        "Batch ('Hospital') and class cannot be told apart"
        in study(table, **QUICK).summary["reason"]
    )


def test_a_copy_of_the_label_is_no_panel_unless_it_is_kept(named):
    X, y = planted(n_informative=0)
    X[:, 9] = 3 + y
    assert not find_panel(named(X, y), **QUICK).has_panel
    assert find_panel(named(X, y), keep="f9", **QUICK).features == ["f9"]


@pytest.mark.parametrize("others_have_gaps", [False, True])
def test_a_marker_that_is_detected_in_one_class_only_is_found_and_predicts(named, others_have_gaps):
    X, y = planted(n_samples=260, n_informative=0)
    X = np.exp2(X + np.linspace(18, 28, 200))
    X[others_have_gaps & (X < 2**20)] = np.nan
    X[y == 0, 150] = np.nan
    result = find_panel(named(X[:60], y[:60]), **QUICK)
    row = result.table.iloc[0]
    assert (row["feature"], row["missing_share"]) == ("f150", np.mean(y[:60] == 0))
    assert row["direction"] == ("higher in b" if others_have_gaps else "detected more in b")
    assert roc_auc_score(y[60:], result.model.predict_proba(named(X[60:], y[60:]))[:, 1]) == 1


def reads(seed, n_samples):
    """Counts with a dominant gene, and a missing code."""
    X, y = planted(n_samples, 600, n_informative=6, shift=2.5, seed=seed)
    means = np.r_[[300] * 6, np.random.default_rng(0).lognormal(4, 1.5, 594)]
    rng = np.random.default_rng(seed)
    counts = rng.poisson(means * np.exp(0.3 * X) * rng.uniform(0.5, 2, (n_samples, 1)))
    counts[rng.random(counts.shape) < 0.003] = 777777
    table = pd.DataFrame(counts).add_prefix("G").assign(ALB=rng.integers(1, 10**7, n_samples))
    return table.assign(label=np.array(["well", "ill"])[y]).rename("s{}".format).rename_axis("id")


@pytest.fixture(scope="module")
def counts_model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("counts")
    reads(1, 60).to_csv(folder / "a.csv")
    dataset = read_dataset(folder / "a.csv", transform="log_cpm", ignore="ALB", missing=777777)
    find_panel(dataset, **QUICK).save(folder)
    return folder / "model.json"


@pytest.fixture
def predict(counts_model, tmp_path, capsys):
    def run(table):
        table.to_csv(tmp_path / "new.csv")
        status = main(["predict", str(counts_model), str(tmp_path / "new.csv")])
        out, err = capsys.readouterr()
        return err if status else pd.read_csv(io.StringIO(out), sep="\t", index_col=0)

    return run


def others(table):
    """The genes that are no markers, the most abundant last."""
    return table.iloc[:, 6:600].median().sort_values().index


@pytest.mark.parametrize(
    "change",
    [
        lambda table: table.drop(columns="ALB").replace(777777, np.nan),
        lambda table: table.join(table[others(table)[-200:]].add_prefix("more")),
        lambda table: table.drop(columns=others(table)[-55:]),
        lambda table: table.assign(**dict.fromkeys(others(table)[::3], np.nan)),
        lambda table: (table.iloc[:, :-1].replace(777777, np.nan) * 9).join(table["label"]),
    ],
    ids=["as trained", "more genes", "the top absent", "a third empty", "deeper"],
)
def test_the_calls_stay_the_same_whenever_the_file_allows(predict, change):
    table = reads(2, 50)
    before, after = predict(table), predict(change(table))
    assert np.mean(before["predicted"] == table["label"]) > 0.95
    assert (after["predicted"] == before["predicted"]).all()
    assert after["p_ill"].to_numpy() == pytest.approx(before["p_ill"], abs=0.08)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda table: table.iloc[:, :8], "Give the whole matrix"),
        (lambda table: np.log2(table.iloc[:, :-1] + 1), "The scale has shifted"),
        (lambda table: table.assign(**dict.fromkeys(table.columns[:3], np.nan)), "no value at all"),
    ],
    ids=["the panel alone", "logs", "empty markers"],
)
def test_otherwise_it_refuses_and_names_the_remedy(predict, change, message):
    assert message in predict(change(reads(2, 50)))
