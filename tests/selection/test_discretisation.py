import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from ranker_support import awkward, score_alone, slow_cuts, slow_entropy_scores
from sklearn.datasets import load_iris
from support import batch_of

from featsieve.errors import InputError
from featsieve.selection.measures.discretisation import find_cuts
from featsieve.selection.measures.entropy import n_log_n_table
from featsieve.selection.measures.sorting import pool_samples, sort_columns
from featsieve.selection.rankers import gain_ratio, info_gain, symmetrical_uncertainty

ENTROPY_RANKERS = ["info_gain", "gain_ratio", "symmetrical_uncertainty"]


def test_three_pure_bins_give_the_whole_class_entropy():
    batch = batch_of(np.arange(1, 7)[:, None], [0, 0, 0, 1, 2, 2])
    assert info_gain.score(batch)[0, 0] == pytest.approx(1.459, abs=5e-4)
    assert gain_ratio.score(batch)[0, 0] == symmetrical_uncertainty.score(batch)[0, 0] == 1


def test_iris():
    batch = batch_of(*load_iris(return_X_y=True))
    # Charging for n - 1 cuts, not for the candidates, would stop at two and miss WEKA's gain.
    assert find_cuts(batch)[0].of(0) == pytest.approx([5.55, 6.15, 7.05])
    assert info_gain.score(batch)[0, 0] == pytest.approx(0.698262, abs=1e-6)
    assert gain_ratio.score(batch)[0, 3] == pytest.approx(0.8714, abs=5e-5)


@pytest.mark.parametrize("discretiser", ["mdl", "best_threshold"])
@pytest.mark.parametrize("seed", range(6))
def test_cuts_and_scores_equal_brute_force(seed, discretiser):
    X, y, n_levels = awkward(seed, n_samples=50 + 7 * seed, n_classes=2 + seed % 4)
    [cuts] = find_cuts(batch_of(X, y, n_levels), discretiser)
    scores = [
        score_alone(name, X, y, n_levels, discretiser=discretiser) for name in ENTROPY_RANKERS
    ]
    for column, x in enumerate(X.T):
        points = [] if n_levels[column] else slow_cuts(x, y, by_mdl=discretiser == "mdl")
        assert list(cuts.of(column)) == pytest.approx(points)
        assert cuts.n_bins[column] == (n_levels[column] or len(points) + 1)
        bins = x if n_levels[column] else np.where(np.isnan(x), x, np.searchsorted(points, x))
        assert [s[column] for s in scores] == pytest.approx(slow_entropy_scores(bins, y), abs=1e-9)


def test_between_equal_cuts_it_takes_wekas():
    by_class = [
        [5, 4, 5, 4, 4, 3, 2, 3],
        [0, 0, 2, 1, 0, 1, 1, 0],
        [-2, -1, -3, -1, -1, -2, -2, -3],
        [-5, -3, -3, -4, -4, -3, -4, -2],
    ]
    batch = batch_of(np.reshape(by_class, (-1, 1)), np.arange(4).repeat(8))
    assert info_gain.score(batch)[0, 0] == pytest.approx(1.358458593, abs=1e-9)


@given(st.integers(0, 10_000))
def test_shuffled_rows_give_the_same_cuts_and_scores(seed):
    X, y, n_levels = awkward(seed)
    order = np.random.default_rng(seed).permutation(len(y))
    plain, shuffled = batch_of(X, y, n_levels), batch_of(X[order], y[order], n_levels)
    assert np.array_equal(find_cuts(plain)[0].points, find_cuts(shuffled)[0].points)
    assert np.array_equal(gain_ratio.score(plain), gain_ratio.score(shuffled))


def test_relabelled_levels_tie_exactly_and_independence_scores_zero():
    rng = np.random.default_rng(0)
    y, x = np.arange(63) % 3, rng.integers(7, size=63)
    X = np.column_stack([np.arange(63) // 9, *(rng.permutation(7)[x] for _ in range(30))])
    for name in ENTROPY_RANKERS:
        independent, *relabelled = score_alone(name, X.astype(float), y, np.full(31, 7))
        assert independent == 0
        assert len(set(relabelled)) == 1


def test_encode_puts_a_cut_in_the_lower_bin_and_missing_last():
    X = np.array([[1, 2, 3, 4, 5, 6], [0, 0, 1, 1, 0, 1], [9, 9, 9, 9, 9, 9]]).T
    [cuts] = find_cuts(batch_of(X, [0, 0, 0, 1, 2, 2], [0, 3, 0]))
    new = batch_of([[3.5, 2, 0], [3.6, 0, 99], [np.nan] * 3, [50, 1, 9]], [0] * 4).problem
    codes = cuts.encode(new, np.arange(4), np.array([2, 0, 1]))
    assert codes.tolist() == [[0, 0, 1, 0], [0, 1, 3, 2], [2, 0, 3, 1]]


@pytest.mark.parametrize("low, high", [(1 + 2**-52, 1 + 2**-51), (1e308, 1.7e308)])
def test_a_cut_parts_even_neighbouring_or_huge_values(low, high):
    batch = batch_of([[high], [low]] * 5, [1, 0] * 5)
    codes = find_cuts(batch)[0].encode(batch.problem, np.arange(10), np.array([0]))
    assert codes.tolist() == [[1, 0] * 5]


CLOSE_VALUES = [np.nan, -0.0, 0.0, 5e-324, -5e-324, 1.0, 1 + 2**-52, 1 + 2**-51, -1 - 2**-52, -1.0]


@given(st.lists(st.sampled_from(CLOSE_VALUES) | st.floats(allow_infinity=False), min_size=1))
def test_packed_keys_sort_as_numpy_does(values):
    batch = batch_of(np.array(values)[:, None], [0] * len(values))
    [ascending], [samples], [n_known] = sort_columns(batch.problem, pool_samples(batch), slice(1))
    assert np.array_equal(ascending, np.sort(values), equal_nan=True)
    assert np.array_equal(ascending, np.array(values)[samples], equal_nan=True)
    assert n_known == (~np.isnan(values)).sum()


def test_the_table_of_logarithms_is_close_and_exactly_additive():
    numbers = np.arange(1, 2001)
    logs = n_log_n_table(2000)[1:] // numbers
    assert logs / 2**36 == pytest.approx(np.log2(numbers), abs=1e-9)
    one, other = numbers[:44, None], numbers[:44]
    assert np.array_equal(logs[one * other - 1], logs[one - 1] + logs[other - 1])


def test_an_unknown_discretiser_names_the_nearest():
    with pytest.raises(InputError, match="Did you mean 'mdl'"):
        info_gain.score(batch_of([[0], [1]], [0, 1]), discretiser="mld")
