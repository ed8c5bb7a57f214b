import numpy as np
import pytest
from sklearn.feature_selection import f_classif
from support import ROOT, planted

from featsieve import find_panel, read_dataset
from featsieve.panel.permutation import p_value, permuted_statistics
from featsieve.panel.settings import PanelSettings
from featsieve.panel.setup import design_of, folds_of
from featsieve.selection.searches.panel.blend import blend


def statistics_of(dataset, seed, labellings, **settings):
    settings = PanelSettings(**{"seed": seed, "repeats": 1} | settings)
    return permuted_statistics(
        design_of(dataset, settings), folds_of(dataset, settings), labellings
    )


def test_the_statistics_are_means_of_the_top_shares_of_variance(named):
    X, y = planted(n_features=300, n_classes=3)
    f = f_classif(blend(X, np.arange(300), np.zeros(300, int)).values.T.astype(float), y)[0]
    best_first = np.sort(60 * 2 * f / (2 * f + 57))[::-1]
    expected = [np.mean(best_first[:count]) for count in (1, 4, 16, 64, 256)]
    assert statistics_of(named(X, y), 0, [0])[0] == pytest.approx(expected)


def test_labellings_can_be_shared_out_in_any_way(named):
    dataset = named(*planted())
    parts = [statistics_of(dataset, 1, part) for part in (range(7), range(7, 20))]
    assert np.concatenate(parts) == pytest.approx(statistics_of(dataset, 1, range(20)), rel=1e-12)


def test_each_of_exchangeable_rows_has_its_own_p_value():
    statistics = np.random.default_rng(0).exponential(size=(20, 5))
    p_values = sorted(p_value(np.roll(statistics, row, axis=0)) for row in range(20))
    assert p_values == pytest.approx(np.arange(1, 21) / 20)


def rejections(named, offset_of, **units):
    """The share of noise studies with p <= 0.05, where samples of one unit share an offset."""
    y, rng = np.repeat([0, 1], 16), np.random.default_rng(0)
    texts = {name: list(map(str, numbers)) for name, numbers in units.items()}
    p_values = []
    for seed in range(60):
        X = rng.normal(size=(32, 20)) + 2 * rng.normal(size=(32, 20))[offset_of]
        p_values.append(p_value(statistics_of(named(X, y, **texts), seed, range(20))))
    return np.mean(np.array(p_values) <= 0.05)


@pytest.mark.parametrize(
    "units", [{"groups": np.arange(32) // 4}, {"batches": np.repeat([0, 1, 0, 1], [13, 3, 3, 13])}]
)
def test_the_level_holds_where_ignoring_the_design_would_break_it(named, units):
    (offset_of,) = units.values()
    assert rejections(named, offset_of, **units) <= 0.1
    assert rejections(named, offset_of) > 0.5


@pytest.mark.parametrize("file", ["colon.csv.gz", "lung_cancer.arff"])
def test_it_finds_the_signal_in_the_bundled_datasets(file):
    dataset = read_dataset(ROOT / "resources" / file)
    assert p_value(statistics_of(dataset, 1, range(200))) <= 0.02


def test_the_nested_test_sets_the_estimate_against_chance(named):
    dataset = named(*planted(n_samples=30, n_features=30))
    statistics = statistics_of(dataset, 1, range(20), test="nested", folds=3, k=[2, 5])
    assert statistics[0, 0] == find_panel(dataset, folds=3, repeats=1, k=[2, 5]).estimate.value
    assert statistics[1:].mean() == pytest.approx(0.5, abs=0.08)
    assert p_value(statistics) == 0.05


def test_the_level_holds_where_one_class_gave_more_samples_a_patient(named):
    groups = np.arange(23).repeat([6] * 3 + [1] * 20)
    y, rng, p_values = (groups < 3).astype(int), np.random.default_rng(0), []
    for seed in range(100):
        X = rng.normal(size=(23, 100))[groups] + rng.normal(size=(38, 100))
        dataset = named(X, y, groups=list(map(str, groups)))
        p_values.append(p_value(statistics_of(dataset, seed, range(20))))
    assert np.mean(np.array(p_values) <= 0.05) <= 0.1
    assert np.mean(p_values) == pytest.approx(0.525, abs=0.1)


def test_a_signal_shows_where_one_class_gave_more_samples_a_patient(named):
    groups = np.arange(30).repeat([4] * 15 + [1] * 15)
    y, rng = (groups < 15).astype(int), np.random.default_rng(0)
    X = rng.normal(size=(30, 200))[groups] + rng.normal(size=(75, 200))
    X[:, :10] += 1.5 * y[:, None]
    dataset = named(X, y, groups=list(map(str, groups)))
    assert p_value(statistics_of(dataset, 1, range(100))) <= 0.02
