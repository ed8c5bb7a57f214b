"""Against R's survival 3.8, whose results for the 40 samples below are written out here."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

from featsieve import InputError, score_features
from featsieve.data.labels import amount_of, survival_labels
from featsieve.outcomes.outcome import Adjustment, Units
from featsieve.outcomes.survival import concordance, findings, horizon
from featsieve.outcomes.survival.cox import fit_cox, last_weight
from featsieve.outcomes.survival.curves import baseline_hazard, kaplan_meier
from featsieve.outcomes.survival.likelihood import likelihood, risk_sets
from featsieve.outcomes.survival.outcome import Survival

ROW = np.arange(40)
Y = survival_labels(ROW * 5 % 7 < 5, ROW * 7 % 13)  # times of 0, and ties of every kind
STRATA = ROW % 3
TERMS = np.array([(np.sin(ROW * 1.3) - Y["time"] / 10).round(2), ROW * 3 % 4, ROW % 5 < 2])
COXPH = [1.5386676367, 0.1362112138, -1.7484042998]
COXPH_IN_STRATA = [1.8383716935, 0.1518354531, -1.5711984170]

SMALL = st.integers(0, 4)
SAMPLES = st.lists(
    st.tuples(st.booleans(), SMALL, SMALL, st.integers(0, 1)), min_size=2, max_size=25
)


def near(expected):
    return pytest.approx(expected, rel=1e-7)


def test_the_coefficients_and_their_variance_are_coxphs():
    assert fit_cox(TERMS, Y, 1e-12) == near(COXPH)
    assert fit_cox(TERMS, Y, 1e-12, STRATA) == near(COXPH_IN_STRATA)
    assert fit_cox(TERMS, Y, 5, STRATA) == near([0.71968346032, 0.08216715544, -0.25268695818])
    assert last_weight(TERMS, Y, np.zeros(3), STRATA) == near((-1.5711984170, 0.44452319291))


def test_the_baseline_hazard_is_basehazs():
    times, hazards = baseline_hazard(COXPH @ TERMS, Y)
    assert times.tolist() == list(range(13))
    assert hazards[[0, 1, 6, 12]] == near([0.1935485155, 0.3629014988, 2.1467959177, 18.0440124576])
    rows = STRATA == 1
    times, hazards = baseline_hazard((COXPH_IN_STRATA @ TERMS)[rows], Y[rows])
    assert times.tolist() == [0, 1, 3, 4, 5, 8, 9, 10, 12]
    assert hazards[[0, 4, 8]] == near([0.2487176177, 1.5839965535, 33.0588045632])


def test_the_survival_at_the_horizon_follows_from_it():
    risks = (COXPH @ TERMS)[:, None]
    predicted = Survival(6.5).tuned(risks, Y).predictions(np.array([[0.0], [-1.0]]))
    assert predicted[:, 1] == near(np.exp(-2.1467959177 * np.exp([0, -1])))


@pytest.mark.parametrize(
    ("strata", "groups", "c", "variance"),
    [
        (None, None, 0.513084112150, 0.004786501393),
        (STRATA, None, 0.48245614035, 0.00584428495),
        (None, ROW // 2, 0.513084112150, 0.005221664268),
    ],
)
def test_c_and_its_variance_are_concordances(strata, groups, c, variance):
    assert concordance.concordance(TERMS[1], Y, strata) == near(c)
    assert concordance.variance(TERMS[1], Y, strata, groups) == near(variance)


def test_the_curve_is_survfits():
    curve = kaplan_meier(Y)
    assert curve.at_risk.tolist() == [40, *range(36, 0, -3)]
    assert curve.survival[[0, 1, 10, 12]] == near(
        [0.925, 0.87361111111, 0.25173971439, 0.05594215875]
    )
    assert curve.estimate(6.5) == near((0.5881995250, 0.4098808511, 0.7292278380))
    assert np.isnan(curve.estimate(13)).all()


def test_the_score_test_and_the_log_rank_scores_are_coxphs():
    scores = score_features(TERMS.T, Y, ["cox_score"])["cox_score"]
    assert scores == near([4.4245527212483, 0.0006305089565, 0.0053846490989])
    assert amount_of(Y)[:4] == near([0.925, -0.6215848966, 0.8694444444, 0.2450817701])


@given(SAMPLES)
def test_c_counts_every_pair(samples):
    events, times, risks, strata = map(np.array, zip(*samples, strict=True))
    outlives = (times[:, None] < times) | ((times[:, None] == times) & ~events)
    is_pair = events[:, None] & outlives & (strata[:, None] == strata)
    rights = (1 + np.sign(risks[:, None] - risks)) / 2
    expected = rights[is_pair].mean() if is_pair.any() else 0.5
    y = survival_labels(events, times)
    assert concordance.concordance(1.0 * risks, y, strata) == near(expected)


@given(SAMPLES, st.sampled_from([1e-4, 1, 1e4]))
def test_the_fit_reaches_the_minimum_on_separated_and_collinear_terms(samples, unit):
    events, times, values, strata = map(np.array, zip(*samples, strict=True))
    y, terms = survival_labels(events, times), unit * np.array([-times, values, values, 0 * times])
    sets, weights = risk_sets(y, strata), fit_cox(terms, y, 0.01, strata)

    def cost(tried):
        return likelihood((tried @ terms)[sets.order], sets).loss + 0.005 * tried @ tried

    steps = np.vstack([np.eye(4), -np.eye(4)]) * 0.01 / unit
    assert cost(weights) <= min(cost(weights + step) for step in steps) + 1e-9


def test_without_censoring_the_horizons_auc_is_the_plain_one():
    y = survival_labels(True, Y["time"])
    assert horizon.horizon_auc(TERMS[1], y, 6) == near(roc_auc_score(y["time"] <= 6, TERMS[1]))


def test_censoring_moves_neither_the_auc_nor_the_calibration():
    rng = np.random.default_rng(0)
    risks = rng.normal(0, 1.5, 20_000)
    failures, ends = rng.exponential(np.exp(-risks)), rng.exponential(0.7, len(risks))
    y = survival_labels(failures < ends, np.minimum(failures, ends))
    truth, survival = roc_auc_score(failures <= 1, risks), np.exp(-np.exp(risks))
    assert horizon.horizon_auc(risks, y, 1) == pytest.approx(truth, abs=0.008)
    found = horizon.calibration(survival[None], y, 1, None)
    assert found["brier"] == pytest.approx(np.mean(((failures > 1) - survival) ** 2), abs=0.005)
    for each in found["calibration"]:
        assert each["observed"]["estimate"] == pytest.approx(each["predicted"], abs=0.03)


def test_a_score_that_only_follows_a_covariate_has_no_adjusted_hazard_ratio():
    rng = np.random.default_rng(0)
    age, noise = rng.normal(size=(2, 3000))
    y = survival_labels(True, rng.exponential(np.exp(-0.7 * age)))
    units = Units(y, np.arange(3000)[None] % 3)

    def ratios(score):
        predictions = np.c_[score, 0.5 + 0 * score][None]
        adjustment = Adjustment(predictions, age[:, None])
        found = findings.of_risks(predictions, 0 * units.folds, units, 1, adjustment, True)
        return found["hazard_ratio"], found["adjusted_hazard_ratio"]

    assert ratios(5 * age)[0]["estimate"] == pytest.approx(np.exp(0.7), rel=0.05)
    alone, adjusted = ratios(age + noise)
    assert adjusted["low"] < 1 < adjusted["high"] < alone["low"]


def test_a_horizon_beyond_the_follow_up_is_refused():
    with pytest.raises(InputError, match="longest follow-up is 12"):
        horizon.settled_horizon(Y, 60)
