"""Files that R wrote, by r/make.R."""

import gzip
from pathlib import Path

import numpy as np
import pytest

from featsieve import InputError, read_dataset
from featsieve.data import limits

R = Path(__file__).parent / "r"
VALUES = [[1, 2, 3], [4, 5, np.nan], [7, 8, 9], [10, 11, 12]]
SHEET = "id,class\ns4,well\ns3,ill\ns2,well\ns1,ill\n"


@pytest.mark.parametrize(
    "name",
    [
        *(f"{x}.rds" for x in ("matrix", "sparse", "frame", "list", "eset", "experiment")),
        "workspace.RData",
    ],
)
def test_every_kind_of_table_gives_the_same_data(write, name):
    sheet = write(SHEET) if name in ("matrix.rds", "sparse.rds") else None
    dataset = read_dataset(R / name, samples=sheet)
    np.testing.assert_array_equal(dataset.X, VALUES)
    assert (dataset.sample_ids, dataset.feature_names) == (
        ["s1", "s2", "s3", "s4"],
        ["KIT", "MYC", "Gène"],
    )
    assert (dataset.classes, dataset.y.tolist()) == (["ill", "well"], [0, 1, 0, 1])


@pytest.mark.parametrize("name", ["eset.rds", "experiment.rds"])
def test_an_experiment_brings_its_samples_and_features(name):
    dataset = read_dataset(R / name)
    assert dataset.sample_columns["age"] == ["50", "", "61.5", "47"]
    assert dataset.display_names == ["Kit", "Myc", "Gen"]


def test_part_chooses_an_assay_or_a_table(write):
    dataset = read_dataset(R / "experiment.rds", part="tpm")
    assert (dataset.X[0].tolist(), dataset.read_options["quantity"]) == ([0.5, 1, 1.5], "tpm")
    with pytest.raises(InputError, match=r"'train', 'test'.*--part"):
        read_dataset(R / "two.rds", samples=write(SHEET))
    assert read_dataset(R / "two.rds", samples=write(SHEET), part="test").X.shape == (4, 3)


def test_a_saved_data_frame_serves_as_the_sheet():
    assert read_dataset(R / "matrix.rds", samples=R / "workspace.RData").y.tolist() == [0, 1, 0, 1]


def test_what_is_no_table_or_is_cut_short_is_refused(write):
    with pytest.raises(InputError, match=r"function.*cannot be read.*SummarizedExperiment"):
        read_dataset(R / "function.rds")
    for name in ("sparse.rds", "eset.rds"):
        with pytest.raises(InputError, match=r"damaged|complete"):
            read_dataset(write((R / name).read_bytes()[:200], "cut.rds"))


def test_the_limits_hold(write, monkeypatch):
    monkeypatch.setattr(limits, "usable_memory", lambda: 10_000_000)
    with pytest.raises(InputError, match="2,000,000,000"):
        read_dataset(R / "endless.rds")
    with pytest.raises(InputError, match="GB of memory"):
        read_dataset(write(gzip.compress(bytes(4_000_000)), "large.rds"))
    monkeypatch.setattr(limits, "_ALWAYS_UNPACKED", 1 << 20)
    with pytest.raises(InputError, match="unpacks"):
        read_dataset(write(gzip.compress(bytes(2_000_000)), "bomb.rds"))
