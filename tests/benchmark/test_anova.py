from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from featsieve.benchmark.anova import anova, tukey, tukey_intervals
from featsieve.benchmark.replication.printed import thesis_cells

FACTORS = ["selector", "k", "classifier"]


def grid(selectors="abc", ks=(5, 10), classifiers="xy", n_folds=4, seed=0):
    cells = product(selectors, ks, classifiers, range(n_folds))
    rows = pd.DataFrame(cells, columns=[*FACTORS, "fold"])
    return rows.assign(auc=np.random.default_rng(seed).random(len(rows)))


def test_the_printed_cells_give_the_thesiss_p_value():
    cells = thesis_cells().query("dataset == 'lung_cancer' and selector != 'none'")
    table = anova(cells, ["selector"], "printed")
    assert list(table["df"]) == [5, 138]
    assert table["F"][0] == pytest.approx(3.5997, abs=5e-5)
    assert table["p"][0] == pytest.approx(0.00432, abs=5e-6)
    assert "not valid inference" in table["note"][0]


def test_three_way_sums_of_squares_equal_those_of_the_cell_means():
    rows = grid()
    table = anova(rows, FACTORS).set_index("source")
    cube = rows["auc"].to_numpy().reshape(3, 2, 2, 4)
    selector, k = cube.mean((1, 2, 3)) - cube.mean(), cube.mean((0, 2, 3)) - cube.mean()
    both = cube.mean((2, 3)) - selector[:, None] - k - cube.mean()
    error = ((cube - cube.mean(3, keepdims=True)) ** 2).sum() / 36
    assert table.loc["selector", "F"] == pytest.approx(16 * (selector**2).sum() / 2 / error)
    assert table.loc["selector * k", "F"] == pytest.approx(8 * (both**2).sum() / 2 / error)
    assert list(table["df"]) == [2, 1, 1, 2, 2, 1, 2, 36]


def test_a_factor_with_one_level_is_left_out():
    table = anova(grid(ks=[5]), FACTORS)
    assert list(table["source"]) == ["selector", "classifier", "selector * classifier", "Residual"]
    assert "Left out k" in table["note"][0]


def test_folds_without_an_auc_are_left_out():
    rows = grid()
    table = anova(rows.assign(auc=rows["auc"].where(rows["fold"] > 0)), FACTORS)
    assert np.allclose(table["F"][:-1], anova(rows[rows["fold"] > 0], FACTORS)["F"][:-1])
    assert "Left out 12 rows" in table["note"][0]


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        (grid().assign(auc=1.0), "does not vary"),
        (grid().assign(auc=np.nan), "nothing to compare"),
        (grid().head(0), "nothing to compare"),
        (grid("a", [5], "x"), "nothing to compare"),
        (grid(n_folds=1), "too few rows"),
        (grid().iloc[4:], "have no rows"),
    ],
)
def test_an_impossible_anova_says_why(rows, reason):
    table = anova(rows, FACTORS)
    assert table["F"].isna().all()
    assert reason in table["note"].item()


@settings(max_examples=4)
@given(st.integers(0, 1000))
def test_tukey_equals_scipys_and_the_intervals_agree_with_it(seed):
    rows = grid(seed=seed)
    rows["auc"] += rows["selector"].map({"a": 0, "b": 0.2, "c": 0.4})
    expected = stats.tukey_hsd(*rows["auc"].to_numpy().reshape(3, -1))
    assert np.allclose(tukey(rows)["p"], expected.pvalue[np.triu_indices(3, 1)])
    intervals = tukey_intervals(rows)
    assert intervals["low"][1] - intervals["high"][0] == pytest.approx(
        expected.confidence_interval().low[1, 0]
    )


def test_one_selector_has_a_mean_but_no_test():
    rows = grid("a")
    assert tukey(rows).empty
    [(_, mean, low, _)] = tukey_intervals(rows).to_numpy()
    assert mean == pytest.approx(rows["auc"].mean()) and np.isnan(low)
