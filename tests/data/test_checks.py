"""Each check fires on its fault and stays quiet without it."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import contingency
from support import planted

from featsieve import Dataset
from featsieve.cli import main
from featsieve.data import profile
from featsieve.data.association import confounding
from featsieve.data.checks import check_dataset


@pytest.fixture
def data(monkeypatch):
    monkeypatch.setattr(profile, "_BLOCK_CELLS", 40 * 16)
    X, y = planted(n_samples=40, n_features=100, shift=6)
    return Dataset(X, y, ["a", "b"], [f"g{n}" for n in range(100)], [f"s{n}" for n in range(40)])


def found(dataset, level="warning"):
    return {x["topic"]: x["message"] for x in check_dataset(dataset) if x["level"] == level}


def test_clean_data_with_strong_signal_raise_no_warning(data):
    assert found(data) == {}
    notes = found(data, "note")
    assert "a (20), b (20)" in notes["classes"]
    assert "as on a log scale" in notes["scale"]
    assert "integer codes" not in notes


def test_tiny_classes_are_named(data):
    data.y[:2] = 2
    assert "are in 'rare'," in found(replace(data, classes=["a", "b", "rare"]))["tiny classes"]


def test_missing_values_are_counted(data):
    data.X[:, 50] = data.X[7, :70] = np.nan
    data.X[:, 90] = 1.5
    notes = found(data, "note")
    assert "109 value(s)" in notes["missing values"]
    assert "1 feature(s) have no value" in notes["missing values"]
    assert "('g90')" in notes["constant features"]
    assert "'s7'" in found(data)["missing values"]


def test_identical_samples_must_agree_to_the_last_feature(data):
    data.X[0, 3] = np.nan
    data.X[[5, 9]] = data.X[0]
    data.X[9, -1] += 1
    assert "such as 's0', 's5'." in found(data)["identical samples"]
    assert found(replace(data, groups=[str(n % 5) for n in range(40)])) == {}


def test_a_recoded_label_is_a_copy(data):
    data.X[:, 77] = np.where(data.y, -3.5, 8)
    data.X[4, 77] = np.nan
    assert "1 feature(s) ('g77')" in found(data)["label copy"]


def test_counts_are_noticed_until_transformed(data):
    counts = replace(data, X=np.random.default_rng(0).negative_binomial(0.5, 0.01, (40, 100)) + 0.0)
    assert "--transform log_cpm" in found(counts)["counts"]
    assert found(replace(counts, transform="log_cpm")) == {}
    assert "not on a log scale" in found(replace(counts, X=counts.X + 0.5), "note")["scale"]


def test_integer_codes_are_pointed_out_unless_nominal(data):
    data.X[:, 30] = np.arange(40) % 4
    assert "('g30')" in found(data, "note")["integer codes"]
    assert "integer codes" not in found(replace(data, levels={30: list("wxyz")}), "note")


@pytest.mark.parametrize("code", [100, -999])
def test_a_far_value_in_many_features_may_be_a_missing_code(data, code):
    data.X[3, 10:20] = code
    assert f"--missing={code}" in found(data)["missing code"]


def test_repeated_and_date_names_are_flagged(read):
    names = "1-Mar,2-Sep,Sep-02,SEPT2,MARCH1,DEC1,OCT-4,a,a"
    dataset = read(f"{names},class\n{'0.5,' * 9}x\n{'1.5,' * 9}y\n")
    assert "dates: '1-Mar', '2-Sep', 'Sep-02'." in found(dataset)["date names"]
    assert "'a#2'" in found(dataset, "note")["repeated names"]


def test_a_confounded_batch(data):
    batches = np.where(data.y, "late", "early")
    assert "one class only" in found(replace(data, batches=list(batches)))["batch"]
    batches[:4] = "late"
    cramers_v = contingency.association(contingency.crosstab(batches, data.y).count)
    assert f"{cramers_v:.2f}" in found(replace(data, batches=list(batches)))["batch"]


def test_random_batches_are_seldom_called_confounded():
    rng = np.random.default_rng(0)
    draws = [confounding(list(rng.choice(list("wxyz"), 24)), np.arange(24) % 2) for _ in range(400)]
    assert sum(map(bool, draws)) <= 8


def test_inspect_prints_reading_findings_and_cost(write, capsys):
    path = write("id;f;copy;class\n" + "".join(f"s{n};{n},5;{n % 2};c{n % 2}\n" for n in range(12)))
    assert main(["inspect", str(path)]) == 0
    printed = capsys.readouterr().out
    for phrase in ("semicolons", "decimal comma", "12 samples", "c0 (6)", "('copy')", "Roughly"):
        assert phrase in printed
    assert main(["inspect", str(path), "--ignore", "copy"]) == 0
    assert "Warnings\n  - None." in capsys.readouterr().out
