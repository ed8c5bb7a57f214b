import numpy as np
import pytest
from scipy.optimize import minimize_scalar
from scipy.special import softmax
from scipy.stats import zscore
from sklearn.linear_model import LogisticRegression
from support import planted

from featsieve.outcomes.classes.outcome import Classes
from featsieve.outcomes.trust import CHANCE_EVIDENCE, LEAST_SLOPE


def test_each_model_on_the_path_is_scikit_learns():
    X, y = planted(n_features=7, n_classes=3, shift=1)
    X, widths, ridges = zscore(X), np.array([2, 3, 7]), np.array([100.0, 0.5])
    path = Classes(list("abc")).fit_path(X.T, y, widths, ridges, is_final=True)
    for (place, size), _ in np.ndenumerate(path[:, :, 0, 0]):
        # The two given terms have a ridge of 1, and a column's size undoes its penalty.
        columns = (X / np.sqrt([1, 1, *[ridges[place]] * 5]))[:, : widths[size]]
        expected = LogisticRegression(tol=1e-10).fit(columns, y).predict_proba(columns)
        weights = path[place, size]
        assert softmax(X @ weights[1:] + weights[0], axis=1) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("scale", [0.02, 1, 30])
def test_the_slope_is_the_likeliest_one_shrunk_by_its_evidence(scale):
    X, y = planted(n_features=3, n_informative=3, n_classes=3, shift=1.5)
    base, truth = np.tile(np.log([0.2, 0.3, 0.5]), (60, 1)), np.eye(3)[y]
    softened = (60 * truth + np.exp(base)) / 61

    def loss(slope):
        return -(softened * np.log(softmax(base + slope * X, axis=1))).sum()

    best = minimize_scalar(loss, bounds=(0, 20))
    trust = 1 - (CHANCE_EVIDENCE / (2 * (loss(0) - best.fun))) ** 2
    error = ((softmax(base + best.x * X, axis=1) - truth) ** 2).sum()
    slopes, losses = Classes(list("abc")).calibrate(base, scale * np.stack([X, -X]), y, 60)
    assert slopes == pytest.approx([trust * best.x / scale, LEAST_SLOPE], rel=0.01)
    assert losses[0] == pytest.approx(error / ((np.exp(base) - truth) ** 2).sum(), rel=0.01)


def test_effects_by_hand():
    y = np.array([0, 0, 0, 0, 1, 1, 1])

    def of(values, levels=None, y=y):
        effect = Classes.of(list("abc")[: y.max() + 1]).effect
        return tuple(effect(np.array(values, dtype=float), levels, y).values())

    amounts = [1, 2, 3, np.nan, 3, 4, 5]
    # Means 2 apart, a pooled deviation of 1, and Hedges' factor 1 - 3 / 15.
    assert of(amounts) == ("higher in b", pytest.approx(1.6), pytest.approx(8.5 / 9))
    assert of([0, 0, 1, 0, 2, 2, 2], ["x", "y", "z"])[::2] == ("level z commoner in b", 1.0)
    assert of([7] * 7) == ("none", 0, 0.5)
    assert of([np.nan] * 4 + [3, 4, 5])[::2] == ("detected more in b", 1.0)
    assert of(amounts, y=np.array([0, 1, 1, 1, 2, 2, 2]))[0] == "higher in c"
