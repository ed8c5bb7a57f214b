import numpy as np
import pytest

from featsieve.data.scales.amounts import Amounts
from featsieve.data.scales.learning import learn_scale, without_depth
from featsieve.data.transforms import apply_transform

Y = np.arange(40) % 2


def amounts(depths=1.0, seed=0, level=3):
    rng = np.random.default_rng(seed)
    means = rng.lognormal(level, 1.8, 400)
    return np.reshape(depths, (-1, 1)) * means * rng.lognormal(0, 0.3, (40, 400))


def counts(depths=1.0):
    return np.random.default_rng(1).poisson(amounts(depths)).astype(float)


@pytest.fixture
def learned(named):
    def learn(X, kind="auto", transform="none"):
        dataset = named(X.copy(), Y, transform=transform)
        apply_transform(dataset)
        rows, columns = map(np.arange, X.shape)
        scaled = learn_scale(Amounts.of(dataset), rows, columns, np.eye(2)[Y], kind)
        return scaled, scaled.read(rows, columns)

    return learn


@pytest.mark.parametrize(
    ("kind", "X"),
    [
        ("counts", counts(np.linspace(1, 2, 40))),
        ("counts", counts(np.linspace(1, 2, 40)) * 0.93),
        ("proportions", counts() / counts().sum(axis=1, keepdims=True)),
        ("proportions", 100 * counts() / counts().sum(axis=1, keepdims=True)),
        ("intensities", amounts(np.linspace(1, 2, 40), level=15)),
        ("intensities", np.maximum(counts(), 20)),
        ("logs", np.log2(counts() + 1)),
        ("logs", np.log2(amounts(level=0))),
        ("values", np.random.default_rng(0).normal(size=(40, 400))),
        ("values", np.random.default_rng(0).integers(3, size=(40, 400)) + 0.0),
        ("values", np.random.default_rng(0).beta(0.5, 0.5, size=(40, 400))),
        ("values", amounts()[:, :12]),
    ],
)
def test_the_kind_is_told_from_the_values(learned, kind, X):
    scale = learned(X)[0].scale
    assert scale.kind == kind
    assert (scale.offset is None) == (kind in ("logs", "values"))
    assert bool(len(scale.reference)) == (kind == "counts")


def test_size_factors_are_the_median_ratios_to_the_geometric_means(learned):
    X = counts(np.linspace(1, 4, 40))[:, :150] + 1
    ratios = X / np.exp(np.log(X).mean(axis=0))
    assert learned(X, "counts")[0].shifts == pytest.approx(np.median(np.log2(ratios), axis=1))


def test_one_dominant_gene_does_not_move_the_others(learned):
    X = counts()
    before = learned(X)[1]
    X[:, 0] = np.where(Y, 5 * X.sum(axis=1), 100)
    assert learned(X)[1][:, 1:] == pytest.approx(before[:, 1:], abs=0.03)


@pytest.mark.parametrize("transform", ["log2", "log_cpm"])
def test_a_transform_makes_no_difference_to_counts(learned, transform):
    X = counts(1 + 2 * Y)
    assert learned(X, transform=transform)[1] == pytest.approx(learned(X)[1])


def test_counts_are_thinned_only_where_depth_goes_with_the_class(learned):
    assert not learned(counts(1 + np.arange(40) // 2 % 3))[0].is_thinned
    X = counts(0.2 + Y)
    zeros = [np.mean(each[c == Y] == 0) for each in (X, learned(X)[1]) for c in (0, 1)]
    assert zeros[0] > 2 * zeros[1]
    assert zeros[2] == pytest.approx(zeros[3], rel=0.1)


def test_intensities_are_normalised_only_where_all_rise_with_the_class(learned):
    X = amounts(level=15)
    X[:, :60] *= 1 + Y[:, None]
    assert not len(learned(X)[0].reference_columns)
    values = learned(X * (1 + Y[:, None] / 2))[1][:, 60:]
    assert np.mean(values[Y == 1] - values[Y == 0]) == pytest.approx(0, abs=0.15)


def test_gaps_are_low_if_they_fall_in_the_faint_features(learned):
    X = amounts(level=15)
    assert learned(np.where(np.quantile(X, 0.2) > X, np.nan, X))[0].scale.gaps_are_low
    is_gap = np.random.default_rng(0).random(X.shape) < np.linspace(0, 0.4, 400)
    assert not learned(np.where(is_gap, np.nan, X))[0].scale.gaps_are_low


def test_none_leaves_counts_as_they_are(learned, named):
    assert (learned(counts(), "none")[1] == counts()).all()
    as_written = named(counts(), Y, read_options={"transform": "none"})
    assert without_depth(as_written) is as_written
    assert without_depth(named(counts(), Y)).X.max() < 32
