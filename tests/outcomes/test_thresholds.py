"""The literals are pROC's `coords` and dcurves' `dca`, on these risks."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit

from featsieve.outcomes.classes.thresholds import net_benefit, operating_point, threshold
from featsieve.outcomes.outcome import Units

IS_CASE = np.arange(60) % 5 < 2
RISKS = expit(np.random.default_rng(0).normal(size=60) + 1.4 * IS_CASE - 1).round(2)


@pytest.mark.parametrize(
    ("aim", "cut"), [({}, 0.415), ({"specificity": 0.9}, 0.6), ({"sensitivity": 0.9}, 0.345)]
)
def test_thresholds_are_procs(aim, cut):
    assert threshold(RISKS, IS_CASE, **aim) == pytest.approx(cut)


@pytest.mark.parametrize(
    ("prevalence", "benefits"),
    [
        (0.4, [0.33888888889, 0.26428571429, 0.16666666667, 0.04444444444]),
        (0.1, [0.00833333333, -0.10357142857, -0.08333333333, -0.0375]),
    ],
)
def test_net_benefit_is_dcurves(prevalence, benefits):
    cuts = np.array([0.1, 0.3, 0.5, 0.7])
    assert net_benefit(RISKS, IS_CASE, cuts, prevalence) == pytest.approx(benefits)


@given(st.lists(st.integers(1, 19), min_size=4, max_size=30), st.floats(0.05, 0.99))
def test_no_cut_finds_more_cases_at_the_wanted_specificity(twentieths, wanted):
    risks, is_case = np.array(twentieths) / 20, np.arange(len(twentieths)) % 2 == 0

    def rates(cut):
        return np.mean(risks[is_case] >= cut), np.mean(risks[~is_case] < cut)

    found, spared = rates(threshold(risks, is_case, specificity=wanted))
    rivals = [rates(cut) for cut in np.arange(21) / 20]
    assert spared >= wanted - 1e-9
    assert found == max(each for each, other in rivals if other >= wanted - 1e-12)


def test_predictive_values_follow_bayes_rule():
    is_case = np.arange(30) < 10
    is_called = np.r_[[True] * 8, [False] * 2, [True] * 2, [False] * 18]
    units = Units(is_case.astype(int), np.arange(30)[None] % 5)
    point = operating_point(is_called[None], is_case, units, 0.01, None)
    figures = [point[name]["estimate"] for name in ("sensitivity", "specificity", "ppv", "npv")]
    assert figures == pytest.approx([0.8, 0.9, 8 / (8 + 99), 891 / (891 + 2)])
