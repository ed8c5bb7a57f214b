import numpy as np
import pingouin
import pytest
from scipy import stats
from statsmodels.api import OLS
from statsmodels.stats.multitest import multipletests
from support import planted

from featsieve.panel.feature_tests import feature_table
from featsieve.panel.scaling import scale_for
from featsieve.panel.settings import PanelSettings
from featsieve.panel.setup import design_of, folds_of


def table_of(dataset, **given):
    settings = PanelSettings.of(**given)
    design, samples = design_of(dataset, settings), folds_of(dataset, settings).all_samples
    scaled = scale_for(design, samples)
    return feature_table(dataset, design, samples, scaled, np.array([0])).sort_index()


def texts(values):
    return list(map(str, values))


def test_two_classes_give_the_t_test_hedges_g_and_benjamini_hochberg(named):
    X, y = planted(n_features=12, shift=1)
    X[::7, 3] = np.nan
    table = table_of(named(X, y))
    p = stats.ttest_ind(X[y == 1], X[y == 0], nan_policy="omit").pvalue
    effects = [pingouin.compute_effsize(x[y == 1], x[y == 0], eftype="hedges") for x in X.T]
    assert table["p"].tolist() == pytest.approx(p)
    assert table["q"].tolist() == pytest.approx(multipletests(p, method="fdr_bh")[1])
    assert table["effect_size"].tolist() == pytest.approx(effects)
    assert table["missing_share"].tolist() == pytest.approx(np.isnan(X).mean(axis=0))
    assert table["log_fold_change"].isna().all()
    assert table_of(named(X, y), positive="a")["effect_size"][0] == pytest.approx(-effects[0])


def test_more_classes_give_the_analysis_of_variance(named):
    X, y = planted(n_features=6, n_classes=3, shift=1.5)
    table = table_of(named(X, y))
    assert table["p"].tolist() == pytest.approx(stats.f_oneway(*(X[y == c] for c in range(3)))[1])
    assert table["class"][:3].tolist() == ["a", "b", "c"]


def test_covariates_and_batches_are_allowed_for(named):
    X, y = planted(n_features=6, shift=1)
    rng = np.random.default_rng(1)
    smokes, batch = (rng.random(60) < 0.3 + 0.4 * y).astype(int), rng.integers(3, size=60)
    X += smokes[:, None] + rng.normal(size=(3, 6))[batch]
    dataset = named(X, y, batches=texts(batch), sample_columns={"smokes": texts(smokes)})
    terms = np.c_[y, smokes, np.eye(3)[batch]]
    expected = [OLS(column, terms).fit().pvalues[0] for column in X.T]
    assert table_of(dataset, covariates="smokes")["p"].tolist() == pytest.approx(expected)


def test_a_patient_counts_once_and_pairs_are_compared_within(named):
    X, _ = planted(n_features=6)
    patients = np.arange(60) // 3
    means, own = X.reshape(20, 3, 6).mean(axis=1), np.arange(20) % 2
    table = table_of(named(X, own[patients], groups=texts(patients)))
    assert table["p"].tolist() == pytest.approx(stats.ttest_ind(means[::2], means[1::2])[1])
    table = table_of(named(X, np.arange(60) % 2, groups=texts(np.arange(60) // 2)))
    assert table["p"].tolist() == pytest.approx(stats.ttest_rel(X[::2], X[1::2])[1])


def test_a_fourfold_rise_is_a_log_fold_change_of_two(named):
    rng, y = np.random.default_rng(0), np.arange(60) % 2
    X = np.exp2(rng.normal(scale=0.1, size=(60, 200)) + np.linspace(3, 14, 200)) + 0.01
    X[y == 1, 0] *= 4
    assert table_of(named(X, y))["log_fold_change"][0] == pytest.approx(2, abs=0.1)


@pytest.mark.parametrize("most_copies", [1, 5])
def test_without_signal_a_tenth_of_studies_have_a_q_below_a_tenth(named, most_copies):
    rng, shares, any_found = np.random.default_rng(0), [], []
    for _ in range(100):
        patients = np.arange(20).repeat(rng.integers(1, most_copies + 1, 20))
        X = 2 * rng.normal(size=(20, 60))[patients] + rng.normal(size=(len(patients), 60))
        table = table_of(named(X, patients % 2, groups=texts(patients)), repeats=1)
        shares.append(np.mean(table["p"] < 0.05))
        any_found.append(table["q"].min() < 0.1)
    assert np.mean(shares) == pytest.approx(0.05, abs=0.01)
    assert 0.03 <= np.mean(any_found) <= 0.17
