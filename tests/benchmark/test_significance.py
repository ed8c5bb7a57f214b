import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from featsieve.benchmark.significance import (
    corrected_t_test,
    critical_difference,
    friedman,
    pairwise_t_tests,
    with_holm,
)

DIFFERENCES = [0.02, 0.05, -0.01, 0.03, 0.04, 0, 0.06, 0.01, 0.02, 0.03]


def test_corrected_t_test_worked_example():
    test = corrected_t_test([*DIFFERENCES, np.nan], 1 / 9)
    assert (test.t, test.p) == pytest.approx((2.50387, 0.03365), abs=1e-5)


@given(st.integers(0, 1000))
def test_without_the_correction_it_is_students_test(seed):
    differences = np.random.default_rng(seed).normal(size=8)
    test, expected = corrected_t_test(differences, 0), stats.ttest_1samp(differences, 0)
    assert (test.t, test.p) == pytest.approx((expected.statistic, expected.pvalue))
    assert (test.low, test.high) == pytest.approx(tuple(expected.confidence_interval()))


def test_differences_that_do_not_vary():
    assert corrected_t_test([0.1 + 0.2 - 0.3] * 10, 1 / 9).p == 1
    assert corrected_t_test([0.5] * 10, 1 / 9).p == 0
    assert np.isnan(corrected_t_test([0.5, np.nan], 1 / 9).p)


def test_pairs_take_the_ratio_from_the_number_of_folds():
    index = pd.MultiIndex.from_product([[0, 1], range(5)], names=["repeat", "fold"])
    [test] = pairwise_t_tests(pd.DataFrame({"x": DIFFERENCES, "y": 0}, index)).itertuples()
    assert (test.a, test.b) == ("x", "y")
    assert test.t == pytest.approx(2.50387 * ((0.1 + 1 / 9) / (0.1 + 1 / 4)) ** 0.5, abs=1e-5)


def test_holm():
    tests = with_holm(pd.DataFrame({"p": [0.04, 0.01, np.nan, 0.03]}))
    assert np.allclose(tests["p_holm"], [0.06, 0.03, np.nan, 0.06], equal_nan=True)


@pytest.mark.parametrize(("k", "q"), list(enumerate([1.960, 2.344, 2.569, 2.728, 2.850], 2)))
def test_critical_values(k, q):
    assert critical_difference(k, 10) / (k * (k + 1) / 60) ** 0.5 == pytest.approx(q, abs=5e-4)


def test_friedman_equals_scipys_with_ties_and_nemenyi_agrees_with_its_critical_difference():
    scores = (np.random.default_rng(0).random((12, 4)) + np.arange(4) / 5).round(1)
    ranks, pairs = friedman(pd.DataFrame(scores, columns=list("abcd")))
    expected = stats.friedmanchisquare(*scores.T)
    assert (ranks["chi_square"][0], ranks["p"][0]) == pytest.approx(tuple(expected))
    assert np.allclose(ranks["mean_rank"], np.sort(stats.rankdata(-scores, axis=1).mean(axis=0)))
    is_apart = pairs["rank_difference"] > ranks["critical_difference"][0]
    assert is_apart.any() and list(is_apart) == list(pairs["p"] < 0.05)


def test_friedman_leaves_out_a_selector_that_a_dataset_lacks():
    ranks, _ = friedman(pd.DataFrame({"a": [0.5, 0.6], "b": [0.7, 0.8], "c": [0.9, np.nan]}))
    assert list(ranks["selector"]) == ["b", "a"]
    assert "Left out c" in ranks["note"][0] and "so few datasets" in ranks["note"][0]


def test_friedman_with_nothing_to_tell_apart():
    assert friedman(pd.DataFrame({"a": [1.0, 1.0], "b": [1.0, 1.0]}))[0]["p"][0] == 1
    ranks, pairs = friedman(pd.DataFrame({"a": [0.5], "b": [0.7]}))
    assert pairs.empty and "No test" in ranks["note"][0]
