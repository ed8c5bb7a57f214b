import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from support import SHARED, needs_shared

from featsieve import InputError, read_dataset
from featsieve.data.catalogue import CATALOGUE, check_against_catalogue, local_copy

MIRROR = SHARED / "datasets"


def read_checked(name, mirror=None):
    path = local_copy(name, mirror)
    dataset = read_dataset(path, **CATALOGUE[name]["options"])
    check_against_catalogue(name, dataset, path)
    return dataset


def test_class_sizes_add_up():
    for entry in CATALOGUE.values():
        assert sum(entry["class_sizes"]) == entry["shape"][0]
        assert entry["class_sizes"] == sorted(entry["class_sizes"], reverse=True)


def test_bundled_lung_cancer_has_its_missing_cells_in_ucis_rows():
    dataset = read_checked("lung_cancer")
    assert dataset.nominal.all()
    assert (np.nonzero(np.isnan(dataset.X))[0] + 1).tolist() == [1, 15, 19, 21, 26]


def test_bundled_colon_has_40_tumours():
    dataset = read_checked("colon")
    assert (dataset.classes, np.bincount(dataset.y).tolist()) == (["normal", "tumour"], [22, 40])


@needs_shared
@pytest.mark.parametrize(("name", "file"), [("lung_cancer", ".arff"), ("colon", ".zip")])
def test_bundled_copy_equals_an_independent_one(name, file):
    ours, theirs = read_checked(name), read_dataset(MIRROR / (name + file))
    np.testing.assert_allclose(ours.X, theirs.X, atol=0.0011, rtol=1e-6)
    assert ours.levels == theirs.levels
    assert len(set(zip(ours.y, theirs.y, strict=True))) == len(ours.classes)


@needs_shared
@pytest.mark.parametrize(("name", "missing_cells"), [("lymphoma", 19667), ("breast", 42026)])
def test_real_copies_pass_the_check(name, missing_cells):
    assert np.isnan(read_checked(name, MIRROR).X).sum() == missing_cells


@needs_shared
def test_breasts_missing_code_is_read_as_missing():
    path = MIRROR / "formats" / "breastCancer-test.arff.gz"
    assert np.nanmax(read_dataset(path).X) == 100
    assert np.nanmax(read_dataset(path, **CATALOGUE["breast"]["options"]).X) <= 2


def test_another_shape_or_other_classes_are_refused():
    dataset = read_checked("colon")
    with pytest.raises(
        InputError, match=r"'x.csv' is not .* 62 samples x 1999 .* 62 samples x 2000"
    ):
        check_against_catalogue("colon", replace(dataset, X=dataset.X[:, 1:]), "x.csv")
    with pytest.raises(InputError, match=r"31/31.*40/22"):
        check_against_catalogue("colon", replace(dataset, y=np.arange(62) % 2), "x.csv")


@pytest.mark.parametrize("file", ["lung.arff", "lung.csv.gz", "lung.zip", "lung.XLSX", "lung.gct"])
def test_mirror_gives_the_file_named_after_the_dataset(tmp_path, file):
    others = ["lung_1543.csv.gz", "lung_cancer.arff", "lung.cls", "lung.samples.tsv", "lung.md"]
    for other in others:
        (tmp_path / other).touch()
    assert local_copy("lung", tmp_path) is None
    (tmp_path / file).touch()
    assert local_copy("lung", tmp_path) == tmp_path / file


def test_mirror_serves_a_users_own_dataset(tmp_path):
    (tmp_path / "trial (2).tsv").touch()
    assert local_copy("trial (2)", str(tmp_path)) == tmp_path / "trial (2).tsv"


def test_bundled_copy_wins_over_a_mirrors(tmp_path):
    (tmp_path / "colon.csv").touch()
    assert local_copy("colon", tmp_path) == local_copy("colon", None)
    assert local_copy("lymphoma", None) is None


def test_unclear_mirror_is_refused(tmp_path):
    with pytest.raises(InputError, match="not a folder"):
        local_copy("lung", tmp_path / "typo")
    (tmp_path / "lung.csv").touch()
    (tmp_path / "lung.arff").touch()
    with pytest.raises(InputError, match=r"lung\.arff, lung\.csv"):
        local_copy("lung", tmp_path)


def test_catalogue_imports_nothing_heavy():
    code = "import sys, featsieve.data.catalogue; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
