import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from support import ROOT, SHARED, batch_of, needs_shared, planted

from featsieve import EnsembleSelector, read_dataset
from featsieve.data.folds import make_folds
from featsieve.data.problem import Batch, Problem
from featsieve.runtime.tsv import read_tsv
from featsieve.selection.engine import run_selector
from featsieve.selection.ensemble import tally
from featsieve.selection.merging import SORT_KEYS, Ballot
from featsieve.selection.results import Ranking, load_selection, save_selection
from featsieve.selection.table import selector
from featsieve.selection.ties import second_statistic

# Ranks of features 0..4: (1, 4, 4), (2, 1, 5), (3, 2, 2), (4, 5, 1), (5, 3, 3).
LISTS = [[0, 1, 2, 3, 4], [1, 2, 4, 0, 3], [3, 2, 4, 0, 1]]


def merged(lists, merge, k, n_features=5):
    voters = [(Ranking.of([np.array(each)]), 0) for each in lists]
    return tally(voters, k, merge, fallback=np.arange(n_features))


def test_frequency_orders_by_count_and_then_by_mean_rank():
    ballot = merged(LISTS, "frequency", k=2)
    assert ballot.columns.tolist() == [1, 2, 0, 3]
    assert ballot.count.tolist() == [2, 2, 1, 1]
    assert ballot.mean_rank.tolist() == [1.5, 2, 1, 1]


@pytest.mark.parametrize(
    ("merge", "order"),
    [
        ("mean", [2, 1, 0, 3, 4]),
        ("median", [1, 2, 4, 0, 3]),
        ("highest", [0, 1, 3, 2, 4]),
        ("lowest", [2, 0, 1, 3, 4]),
        ("product", [1, 2, 0, 3, 4]),
    ],
)
def test_the_rank_merges_agree_with_a_hand_calculation(merge, order):
    assert merged(LISTS, merge, k=2).columns.tolist() == order


def test_robust_aggregation_is_the_least_binomial_tail():
    ballot = Ballot.of([np.array(each) for each in LISTS], 5)
    expected = [
        min(stats.binom.sf(j, 3, rank / 5) for j, rank in enumerate(sorted(ranks)))
        for ranks in ballot.ranks.T
    ]
    assert SORT_KEYS["robust"](ballot)[0] == pytest.approx(expected)


@given(st.permutations(range(8)), st.sampled_from(list(SORT_KEYS)))
def test_two_identical_rankings_merge_to_that_ranking(order, merge):
    assert merged([order, order], merge, k=8, n_features=8).columns.tolist() == order


def test_a_ranker_that_found_nothing_casts_no_vote():
    X, y = planted(n_samples=30, n_features=40, n_informative=1, shift=6)
    batch = batch_of(X, y)
    ranking = run_selector(selector("info_gain"), batch, [20])
    assert ranking.n_found[0] == np.count_nonzero(ranking.scores) < 20
    subset = run_selector(selector("ensemble", members=["info_gain"]), batch, [20]).subsets(20)[0]
    f_values = stats.f_oneway(X[y == 0], X[y == 1]).statistic
    filling = subset[ranking.n_found[0] :]
    assert filling.tolist() == [c for c in np.argsort(-f_values) if c in filling]
    assert f_values[filling].min() > np.delete(f_values, subset).max()


def test_the_second_statistic_is_the_explained_share():
    X = np.array([[1, 0], [2, 0], [3, 1], [6, 0], [np.nan, np.nan]])
    # 9 of 14 in sums of squares; a 2 x 2 table with phi squared 1/3; four rows in five present.
    statistic = second_statistic(batch_of(X, [0, 0, 1, 1, 1], n_levels=[0, 2]))
    assert statistic[0] == pytest.approx([9 / 14 * 0.8, 1 / 3 * 0.8])


def test_the_ensemble_finds_planted_features_among_copies():
    X, y = planted(n_samples=80, n_features=500, n_informative=4, shift=1.8)
    X[:, 4:8] = X[:, :4] + np.random.default_rng(0).normal(0, 0.05, (80, 4))
    assert set(EnsembleSelector(k=8).fit(X, y).selected_) == set(range(8))


def test_a_selection_comes_back_from_its_file(tmp_path):
    batch = batch_of(*planted(n_features=20))
    for name in ["info_gain", "ensemble"]:
        selection = run_selector(selector(name), batch, [2, 4])
        save_selection(selection, tmp_path / "selection.npz")
        loaded = load_selection(tmp_path / "selection.npz")
        assert np.array_equal(loaded.subsets(4), selection.subsets(4))


@needs_shared
@pytest.mark.parametrize("name", ["lung_cancer", "lymphoma"])
def test_file_order_gives_wekas_subsets(name):
    batch = read_dataset(SHARED / "datasets" / f"{name}.arff").all_samples()
    reference = read_tsv(SHARED / "reference" / f"{name}_subsets.tsv")
    for k, ranker, columns in reference.query("selector not in ['one_r', 'ensemble']").to_numpy():
        subset = run_selector(selector(ranker), batch, [int(k)], "file_order").subsets(int(k))[0]
        # By their values, since Lung Cancer has two identical columns.
        wekas = list(map(int, columns.split(",")))
        np.testing.assert_equal(batch.problem.X[:, sorted(subset)], batch.problem.X[:, wekas])


def test_shuffling_the_columns_of_tied_nominal_data_changes_no_subset():
    data = read_dataset(ROOT / "resources/lung_cancer.arff")
    order = np.random.default_rng(0).permutation(data.X.shape[1])
    sets = make_folds(data, repeats=1).training_sets()
    shuffled = Problem(
        data.X[:, order], data.n_levels[order], 3, None, data.problem.name_order[order]
    )
    for name in ["relieff", "ensemble"]:
        before = run_selector(selector(name), Batch(data.problem, sets), [20]).subsets(20)
        after = run_selector(selector(name), Batch(shuffled, sets), [20]).subsets(20)
        np.testing.assert_equal(order[np.array(after)], np.array(before))
