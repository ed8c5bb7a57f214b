import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from featsieve.data.dataset import Dataset
from featsieve.data.problem import TrainingSet
from featsieve.panel import setup
from featsieve.panel.settings import PanelSettings
from featsieve.panel.shuffling import Shuffler


def design_of(y, splitter, **units):
    texts = {name: list(map(str, values)) for name, values in units.items()}
    dataset = Dataset(np.zeros((len(y), 1)), np.array(y), ["a", "b"], [""], [""] * len(y), **texts)
    return setup.design_of(dataset, PanelSettings(splitter=splitter))


def is_constant_within(values, units):
    return all(len(set(values[units == unit])) == 1 for unit in set(units))


@given(st.integers(0, 1000), st.sampled_from(["stratified", "batch"]))
def test_inner_folds_keep_patients_and_left_out_batches_whole(seed, splitter):
    groups = np.arange(48) // 2
    y, batches = groups % 2, groups // 6
    design = design_of(y, splitter, groups=groups, batches=batches)
    rows = np.flatnonzero(batches != seed % 4)
    folds = design.inner_folds(TrainingSet(rows, y[rows]), 5, seed)
    assert folds.max() + 1 == (3 if splitter == "batch" else 5)
    assert is_constant_within(folds, (batches if splitter == "batch" else groups)[rows])


def test_one_remaining_batch_is_split_by_patient():
    groups = np.arange(24) // 2
    design = design_of(groups % 2, "batch", groups=groups, batches=groups // 6)
    folds = design.inner_folds(TrainingSet(np.arange(12), groups[:12] % 2), 5, 0)
    assert folds.max() == 2
    assert is_constant_within(folds, groups[:12])


@given(st.integers(0, 1000))
def test_shuffles_keep_patients_whole_and_labels_in_their_batch(seed):
    groups = np.arange(80) // 2
    batches = np.where(np.arange(80) < 60, groups // 10, np.arange(80) % 2)  # some span two
    y = (np.random.default_rng(0).random(40) < 0.4).astype(int)[groups]
    shuffled = Shuffler(y, groups=groups, batches=batches).shuffled_labels(seed)
    assert (shuffled != y).any()
    assert is_constant_within(shuffled, groups)
    assert (np.bincount(batches, shuffled) == np.bincount(batches, y)).all()


def test_pairs_swap_labels_unless_the_batch_is_the_class():
    y, groups = np.arange(40) % 2, np.arange(40) // 2
    swapped = Shuffler(y, groups=groups, batches=groups // 10).shuffled_labels(0)
    assert (swapped != y).any()
    assert (np.bincount(groups, swapped) == 1).all()
    assert (Shuffler(y, groups=groups, batches=y).shuffled_labels(0) == y).all()


@given(st.integers(0, 1000))
def test_patients_are_compared_on_equally_many_samples(seed):
    groups = np.arange(7).repeat([5, 4, 3, 2, 2, 1, 3])
    y = np.r_[[1] * 12, [0] * 5, 0, 1, 1]  # the last patient has both classes
    design = Shuffler(y, groups=groups)
    rows, shuffled = design.comparable_rows, design.shuffled_labels(seed)
    assert np.bincount(groups[rows]).tolist() == [2, 2, 2, 2, 2, 1, 3]
    assert is_constant_within(shuffled[:17], groups[:17])
    assert shuffled[rows].sum() == y[rows].sum()
