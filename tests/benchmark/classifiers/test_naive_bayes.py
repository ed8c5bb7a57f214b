import numpy as np
from classifier_support import classify, split_of
from scipy.special import expit
from scipy.stats import norm
from sklearn.naive_bayes import CategoricalNB
from support import planted


def test_nominal_features_equal_scikit_learns():
    rng = np.random.default_rng(0)
    X, y = rng.integers(3, size=(50, 4)), rng.integers(3, size=40)
    model = CategoricalNB(min_categories=4, class_prior=(np.bincount(y) + 1) / 43).fit(X[:40], y)
    log_odds = classify("naive_bayes", split_of(X[:40], y, X[40:], [4] * 4))
    np.testing.assert_allclose(expit(log_odds), model.predict_proba(X[40:]))


def test_a_numeric_feature_by_hand():
    split = split_of([[0], [2], [np.nan], [7]], [0, 0, 0, 1], [[3], [np.nan]])
    overall = 26 / 3  # the variance of 0, 2 and 7
    first, second = norm(1, np.sqrt((2 + overall) / 2)), norm(7, np.sqrt(overall))
    expected = np.log(4 / 2) + np.array([first.logpdf(3) - second.logpdf(3), 0])
    np.testing.assert_allclose(classify("naive_bayes", split), np.c_[expected, -expected])


def test_many_features_do_not_tie_the_scores():
    X, y = planted(40, 2000, n_informative=2000)
    assert len(set(classify("naive_bayes", split_of(X[:20], y[:20], X[20:]))[:, 1])) == 20
