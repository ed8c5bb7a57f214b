import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from featsieve.data.dataset import Dataset
from featsieve.data.problem import TrainingSet
from featsieve.panel.design import Design


def design_of(y, splitter="stratified", n_features=1, **units):
    X = np.broadcast_to(np.float32(0), (len(y), n_features))
    texts = {name: list(map(str, values)) for name, values in units.items()}
    dataset = Dataset(X, np.array(y), ["a", "b"], [""] * n_features, [""] * len(y), **texts)
    return Design(dataset, splitter)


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
    shuffled = design_of(y, groups=groups, batches=batches).shuffled_labels(seed)
    assert (shuffled != y).any()
    assert is_constant_within(shuffled, groups)
    assert (np.bincount(batches, shuffled) == np.bincount(batches, y)).all()


def test_pairs_swap_labels_unless_the_batch_is_the_class():
    y, groups = np.arange(40) % 2, np.arange(40) // 2
    swapped = design_of(y, groups=groups, batches=groups // 10).shuffled_labels(0)
    assert (swapped != y).any()
    assert (np.bincount(groups, swapped) == 1).all()
    assert (design_of(y, groups=groups, batches=y).shuffled_labels(0) == y).all()


def test_wide_data_is_fitted_in_small_batches():
    y = np.arange(100) % 2
    sets = [TrainingSet(np.arange(100), y)] * 60
    assert [len(batch) for batch in design_of(y, n_features=2000).in_batches(sets)] == [60]
    sizes = [len(batch) for batch in design_of(y, n_features=500_000).in_batches(sets)]
    assert sum(sizes) == 60
    assert max(sizes) <= 3


@given(st.integers(0, 1000))
def test_patients_are_compared_on_equally_many_samples(seed):
    groups = np.arange(7).repeat([5, 4, 3, 2, 2, 1, 3])
    y = np.r_[[1] * 12, [0] * 5, 0, 1, 1]  # the last patient has both classes
    design = design_of(y, groups=groups)
    rows, shuffled = design.comparable_rows, design.shuffled_labels(seed)
    assert np.bincount(groups[rows]).tolist() == [2, 2, 2, 2, 2, 1, 3]
    assert is_constant_within(shuffled[:17], groups[:17])
    assert shuffled[rows].sum() == y[rows].sum()
