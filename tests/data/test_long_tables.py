"""Tables with a row for each measurement, against pandas' pivot."""

import numpy as np
import pandas as pd
import pytest

from featsieve import InputError, read_dataset
from featsieve.data import limits
from featsieve.data.reading import read_cohort

LONG = pd.DataFrame(
    [
        (f"m{m}", gene, f"P{g}", round(m + g / 7, 3), "xy"[m % 2], 30 + m)
        for m in range(6)
        for g, gene in enumerate(["CCL2", "IL8", "VEGFA", "IDS"])
    ],
    columns=["Sample", "Assay", "UniProt", "NPX", "diet", "age"],
)


def assert_wide(dataset, long=LONG, values="NPX"):
    wide = long.pivot(index="Sample", columns="Assay", values=values)
    assert dataset.X.shape == wide.shape
    np.testing.assert_array_equal(dataset.X, wide.loc[dataset.sample_ids, dataset.feature_names])


@pytest.mark.parametrize("save", ["to_csv", "to_parquet", "to_excel"])
def test_a_long_table_in_any_order_with_gaps(tmp_path, save):
    long = LONG.sample(frac=0.9, random_state=0).assign(Count=np.arange(22) ** 2 % 17)
    path = tmp_path / f"long.{save[3:].replace('excel', 'xlsx')}"
    getattr(long, save)(path, index=False)
    dataset = read_dataset(path, target="diet")
    assert_wide(dataset, long)
    assert dataset.sample_columns["age"] == [f"3{name[1]}" for name in dataset.sample_ids]
    assert list(dataset.annotation) == ["UniProt"]
    counts = read_dataset(path, target="diet", quantity="Count")
    assert_wide(read_cohort(path, ["IL8"], **counts.read_options), long, "Count")


def test_a_long_table_with_a_sheet(read):
    sheet = "id,class\n" + "".join(f"m{m},{m % 2}\n" for m in reversed(range(6)))
    dataset = read(LONG.drop(columns="diet").to_csv(), sheet)
    assert_wide(dataset)
    assert dataset.y.tolist() == [0, 1] * 3


def test_columns_of_any_name_are_known_by_what_they_do(read):
    long = LONG[["Assay", "Sample", "NPX", "diet"]].set_axis(
        ["Stoff", "Tier", "Wert", "diet"], axis=1
    )
    assert_wide(read(long.to_csv(index=False), target="diet"))


def test_one_sample_can_be_predicted(write):
    assert_wide(read_cohort(write(LONG[:4].to_csv(index=False)), ["IL8"]), LONG[:4])


def test_of_several_unknown_quantities_one_must_be_named(read):
    text = LONG.rename(columns={"NPX": "peak"}).assign(noise=LONG.NPX**2).to_csv(index=False)
    with pytest.raises(InputError, match="--quantity: 'peak', 'noise'"):
        read(text, target="diet")
    assert_wide(read(text, target="diet", quantity="peak"))


def test_without_sample_ids_the_layout_is_named(read):
    with pytest.raises(InputError, match=r"long layout.*no column of sample ids"):
        read(LONG[["diet", "Assay", "NPX"]].to_csv(index=False), target="diet")


def test_repeats_are_one_if_they_agree_and_replicates_if_whole(read):
    assert_wide(read(pd.concat([LONG, LONG[:5]]).to_csv(index=False), target="diet"))
    again = read(pd.concat([LONG, LONG[:4].assign(NPX=9.5)]).to_csv(index=False), target="diet")
    assert (again.sample_columns["Sample"][-1], again.X[-1].tolist()) == ("m0", [9.5] * 4)
    with pytest.raises(InputError, match="sample 'm0' has two different values for 'CCL2'"):
        read(pd.concat([LONG, LONG[:1].assign(NPX=9.5)]).to_csv(index=False), target="diet")


def test_a_closing_total_and_a_respelt_class_change_nothing(read):
    text = LONG.replace({"x": "lean"}).to_csv(index=False).replace("0.0,lean", "0.0,Lean")
    assert_wide(read(text + "Total,,,65,,\n", target="diet"))


def test_a_class_that_changes_within_a_sample_is_refused(read):
    with pytest.raises(InputError, match="'diet' differs between the rows"):
        read(LONG.to_csv(index=False).replace("0.0,x", "0.0,y"), target="diet")


def test_visits_of_a_patient_are_samples_and_no_long_table(read):
    wide = LONG[["Sample", "Assay", "NPX", "diet"]].set_axis(
        ["patient", "visit", "crp", "diet"], axis=1
    )
    dataset = read(wide.assign(ldl=LONG.NPX**2).to_csv(index=False), target="diet")
    assert len(dataset.y) == 24


def test_rows_may_outnumber_the_limit_on_features_but_the_matrix_may_not(read, monkeypatch):
    monkeypatch.setattr(limits, "MOST_FEATURES", 10)
    assert_wide(read(LONG.to_csv(index=False), target="diet"))
    monkeypatch.setattr(limits, "MOST_SAMPLES", 5)
    with pytest.raises(InputError, match="6 samples"):
        read(LONG.to_csv(index=False), target="diet")
