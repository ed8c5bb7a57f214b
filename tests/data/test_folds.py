import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import SHARED, needs_shared

from featsieve import Dataset, InputError, read_dataset
from featsieve.data.fold_checks import check_design
from featsieve.data.folds import load_folds, make_folds, save_folds
from featsieve.data.problem import TrainingSet
from featsieve.data.resampling import bootstrap, permute_labels, stratified_folds, weka_folds

labels = st.lists(st.integers(0, 3), min_size=6, max_size=50).map(np.array)
seeds = st.integers(0, 1000)


def dataset_of(y, **design):
    classes = [f"class {label}" for label in range(max(y) + 1)]
    return Dataset(np.zeros((len(y), 1)), np.array(y), classes, ["x"], [""] * len(y), **design)


@given(labels, st.integers(2, 6), seeds)
def test_each_class_and_all_samples_are_spread_evenly(y, n_folds, seed):
    folds = stratified_folds(y, n_folds, seed)
    for members in [folds, *(folds[y == label] for label in set(y))]:
        assert np.ptp(np.bincount(members, minlength=n_folds)) <= 1


@given(labels, seeds)
def test_a_group_stays_whole_in_every_split_bootstrap_and_permutation(label_of_group, seed):
    groups = np.random.default_rng(seed).permutation(np.arange(len(label_of_group)).repeat(3))
    y = label_of_group[groups]
    drawn = bootstrap(TrainingSet(np.arange(len(y)), y), seed, groups)
    times_drawn = np.bincount(drawn.rows, minlength=len(y))
    permuted = permute_labels(y, seed, groups)
    for values in [stratified_folds(y, 3, seed, groups), times_drawn, permuted]:
        assert len(set(zip(groups, values, strict=True))) == len(label_of_group)
    assert sorted(permuted) == sorted(drawn.y) == sorted(y)


def test_paired_samples_are_permuted_within_their_pair():
    y = np.tile([0, 1], 20)
    permuted = permute_labels(y, 0, np.arange(20).repeat(2))
    assert (permuted.reshape(20, 2).sum(axis=1) == 1).all()
    assert (permuted != y).any()


@needs_shared
@pytest.mark.parametrize("name", ["lung_cancer", "lymphoma"])
def test_wekas_folds(name):
    dataset = read_dataset(SHARED / "datasets" / f"{name}.arff")
    rows, expected = np.loadtxt(SHARED / f"reference/{name}_folds.tsv", int, skiprows=1).T
    assert weka_folds(dataset.y)[rows].tolist() == expected.tolist()


@pytest.mark.parametrize(("sizes", "n_folds"), [([40, 22], 10), ([3] * 4, 3), ([30, 4, 1], 4)])
def test_the_default_fold_count_gives_every_fold_two_classes(sizes, n_folds):
    folds = make_folds(dataset_of(np.arange(len(sizes)).repeat(sizes)))
    assert folds.n_folds == n_folds
    assert all(len(set(folds.y[rows])) > 1 for _, rows in folds.splits())


def test_leaving_one_batch_out():
    design = {"batches": list("aabbcc"), "groups": list("ppqrst")}
    folds = make_folds(dataset_of([0, 1] * 3, **design), splitter="batch")
    assert folds.assignment.tolist() == [[0, 0, 1, 1, 2, 2]]
    with pytest.raises(InputError, match="Group 'p' has samples in batches 'a' and 'b'"):
        make_folds(dataset_of([0, 1] * 3, **design | {"groups": list("pppqrs")}), splitter="batch")


@pytest.mark.parametrize("splitter", ["stratified", "weka"])
def test_folds_come_back_from_their_file(tmp_path, splitter):
    folds = make_folds(dataset_of([0, 1, 2] * 8), 4, 2, 7, splitter, shuffled=True)
    save_folds(folds, tmp_path / "folds.tsv")
    np.testing.assert_equal(vars(load_folds(tmp_path / "folds.tsv")), vars(folds))
    assert (folds.shuffled_y != folds.y).any()


def test_small_classes_and_large_k_are_noted():
    dataset = dataset_of([0] * 10 + [1] * 10 + [2])
    notes = " ".join(f["message"] for f in check_design(dataset, make_folds(dataset), [5]))
    assert "k = 5 keeps them all" in notes
    assert "cannot predict them: 'class 2'" in notes


@pytest.mark.parametrize(("sizes", "n_warnings"), [([9, 1], 1), ([9, 2], 0), ([9, 9, 1], 0)])
def test_a_design_that_cannot_test_two_classes_is_a_warning(sizes, n_warnings):
    y = np.arange(len(sizes)).repeat(sizes)
    dataset = Dataset(np.zeros((len(y), 1)), y, list("abc")[: len(sizes)], ["f"], [""] * len(y))
    findings = check_design(dataset, make_folds(dataset), [1])
    assert [finding["level"] for finding in findings].count("warning") == n_warnings
