"""Each safeguard fires on its kind of design, whatever the names, and on nothing else."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import planted

from featsieve import Dataset, InputError
from featsieve.data.safeguards.apply import safeguarded


@pytest.fixture
def guarded(named):
    def run(X, y, roles=None, covariates=(), **columns):
        cells = {name: list(map(str, values)) for name, values in columns.items()}
        return safeguarded(named(X, y, sample_columns=cells, roles=roles or {}), covariates)

    return run


def shared(units, likeness, n_features=300, seed=0):
    """Noise, of which that share of the variance is common to a unit."""
    rng = np.random.default_rng(seed)
    common = rng.normal(size=(units.max() + 1, n_features))[units]
    return likeness**0.5 * common + (1 - likeness) ** 0.5 * rng.normal(size=common.shape)


def is_same_partition(first, second):
    return len(set(zip(first, second, strict=True))) == len(set(first)) == len(set(second))


@given(st.integers(0, 10**6), st.integers(2, 4), st.sampled_from([0, 2, 6]))
def test_clean_data_is_left_alone_however_strong_its_signal(seed, n_classes, shift):
    X, y = planted(48, 120, 40, n_classes, shift, seed)
    rng = np.random.default_rng(seed)
    columns = {"age": rng.integers(40, 60, 48) + 5 * y, "sex": rng.integers(2, size=48)}
    columns |= {"diagnosis": y, "code": 7 - y, "stage": y * rng.integers(1, 4, 48)}
    cells = {name: list(map(str, values)) for name, values in columns.items()}
    names = list(map(str, range(120)))
    dataset = Dataset(X, y, list("abcd")[:n_classes], names, names[:48], sample_columns=cells)
    assert safeguarded(dataset).safeguards == []


@pytest.mark.parametrize("name", ["hamster", "Donor ID", "x7"])
@pytest.mark.parametrize("is_paired", [False, True])
def test_a_column_of_subjects_groups_them_whatever_its_name(guarded, name, is_paired):
    subjects = np.random.default_rng(0).permutation(np.arange(14).repeat([2, 3] * 7))
    y = np.arange(35) % 2 if is_paired else subjects % 2
    dataset = guarded(shared(subjects, 0.15), y, **{name: subjects})
    assert is_same_partition(dataset.groups, subjects)
    assert name in dataset.safeguards[0]


def test_a_column_that_is_named_for_patients_needs_no_likeness(guarded):
    X, y = planted(n_samples=24, n_features=5)
    assert len(set(guarded(X, y, PatientID=np.arange(24) // 2).groups)) == 12
    assert guarded(X, y, patient_age=np.arange(24) // 2).groups is None


def test_mice_that_share_a_cage_are_grouped_by_it(guarded):
    mice = np.arange(72) // 2
    X = shared(mice, 0.15, seed=1) + shared(mice // 3, 0.15)
    assert is_same_partition(guarded(X, mice // 3 % 2, m=mice, c=mice // 3).groups, mice // 3)


def test_an_age_that_marks_the_values_is_no_patient(guarded):
    X, y = planted(n_samples=200, n_informative=0)
    age = np.random.default_rng(0).integers(30, 70, 200)
    assert guarded(X + np.outer(age / 10, X[0]), y, age=age).safeguards == []


@pytest.mark.parametrize("likeness", [0.4, 0.9, 1])
def test_near_copies_are_grouped_with_no_column(guarded, likeness):
    subjects = np.arange(30).repeat([1, 2, 5] * 10)
    dataset = guarded(shared(subjects, likeness, n_features=1500), subjects % 2)
    assert is_same_partition(dataset.groups, subjects)


def test_exact_copies_are_grouped_among_few_features_unless_chance_explains_them(guarded):
    X, y = planted(n_features=6)
    X[7] = X[3]
    assert len(set(guarded(X, y).groups)) == 59
    assert guarded(1.0 * (X > 0), y).groups is None


@pytest.mark.parametrize(("name", "likeness"), [("fridge", 0.1), ("Seq.Centre", 0)])
def test_a_batch_is_known_by_its_mark_or_its_name(guarded, name, likeness):
    y = np.arange(66) % 2
    places = np.where(np.arange(66) % 11 < 8, y, 2 - y)
    X = shared(places, likeness)
    assert guarded(X, y, **{name: places}).batches == list(map(str, places))
    assert guarded(X, y, **{name: np.arange(66) // 22}).batches is None
    assert guarded(X, y, covariates=[name], **{name: places}).batches is None
    assert guarded(X, y, roles={"batch": ""}, **{name: places}).batches is None


def test_a_subtype_is_no_batch_and_nor_is_the_class_under_another_name(guarded):
    y = np.arange(40) % 2
    subtypes = y * (1 + np.arange(40) // 20)
    assert guarded(shared(subtypes, 0.1), y, histology=subtypes).batches is None
    assert guarded(shared(y, 0), y, cohort=np.array(["a", "b"])[y]).batches is None


def test_group_none_turns_both_searches_off(guarded):
    subjects = np.arange(40) // 4
    X, y = shared(subjects, 0.9), subjects % 2
    assert guarded(X, y, roles={"group": ""}, patient=subjects).groups is None


def test_a_recoded_label_is_barred_and_a_second_look_changes_nothing(guarded):
    X, y = planted()
    X[:, 77] = np.where(y, -3.5, 8)
    X[4, 77] = np.nan
    dataset = guarded(X, y)
    assert dataset.barred == [77]
    assert safeguarded(dataset) is dataset
    assert safeguarded(replace(dataset, safeguards=None)).safeguards == dataset.safeguards


@pytest.mark.parametrize("code", [100, -555])
def test_a_far_value_in_many_features_must_be_declared_one_way_or_the_other(named, code):
    X, y = planted()
    X[3, 10:20] = code
    with pytest.raises(InputError, match=f"--missing={code}.*--include={code}"):
        safeguarded(named(X, y))
    assert safeguarded(named(X, y, read_options={"include": [str(code)]})).safeguards == []


@pytest.mark.parametrize("form", ["P{}_r{}", "mouse{}x{}", "TCGA-AB-{}-{}"])
def test_patients_that_only_the_ids_name_are_grouped(named, form):
    rng, patients = np.random.default_rng(0), np.arange(60) // 3
    X = 0.6 * rng.normal(size=(20, 200))[patients] + rng.normal(size=(60, 200))
    ids = [form.format(patient, row % 3) for row, patient in enumerate(patients)]
    groups = safeguarded(replace(named(X, patients % 2), sample_ids=ids)).groups
    assert len(set(groups)) == len(set(zip(groups, patients, strict=True))) == 20
    unrelated = replace(named(rng.normal(size=(60, 200)), patients % 2), sample_ids=ids)
    assert safeguarded(unrelated).groups is None


def test_a_vague_name_is_a_batch_only_if_each_of_its_values_has_both_classes(named):
    rng, y = np.random.default_rng(0), np.arange(80) % 2
    for levels, is_batch in [
        (y ^ (np.arange(80) < 16), True),
        (y + y * (np.arange(80) < 40), False),
    ]:
        X = rng.normal(size=(80, 200)) + rng.normal(size=(3, 200))[levels]
        columns = {"processing_group": np.array(list("pqr"))[levels].tolist()}
        assert bool(safeguarded(named(X, y, sample_columns=columns)).batches) == is_batch


def test_a_label_copy_with_slips_is_barred_among_measurements_but_not_among_codes(named):
    rng, y = np.random.default_rng(0), np.arange(80) % 2
    for X, barred in [(rng.normal(size=(80, 200)), [5]), (rng.integers(2, size=(80, 200)), [])]:
        X[:, 5], X[:, 6] = y ^ (np.arange(80) < 2), y ^ (np.arange(80) < 20)
        assert safeguarded(named(X, y)).barred == barred
