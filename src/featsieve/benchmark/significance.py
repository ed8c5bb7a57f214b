"""Tests of whether one method is better than another, on one dataset and across several.

Demsar (2006), Statistical comparisons of classifiers over multiple data sets, JMLR 7.
"""

from itertools import combinations

import numpy as np
import pandas as pd
import pingouin
from scipy import stats

from featsieve.outcomes.intervals import DECIMALS, TTest, corrected_t_test

ALPHA = 0.05


def pairwise_t_tests(by_fold: pd.DataFrame) -> pd.DataFrame:
    """The corrected t-test of each pair of columns. The rows are indexed by repeat and fold."""
    test_ratio = 1 / (by_fold.index.get_level_values("fold").nunique() - 1)
    tests = [
        (a, b, *corrected_t_test(by_fold[a] - by_fold[b], test_ratio))
        for a, b in combinations(by_fold.columns, 2)
    ]
    return pd.DataFrame(tests, columns=["a", "b", *TTest._fields])


def with_holm(tests: pd.DataFrame) -> pd.DataFrame:
    """The tests with `p_holm`: each `p` corrected for all the tests in the table."""
    p = tests["p"].to_numpy(dtype=float)
    return tests.assign(p_holm=p if np.isnan(p).all() else pingouin.multicomp(p, method="holm")[1])


def critical_difference(n_methods: int, n_datasets: int) -> float:
    """The least gap in mean rank that Nemenyi's test finds at 5%.

    Examples
    --------
    >>> round(critical_difference(n_methods=4, n_datasets=14), 2)
    1.25
    """
    q = stats.studentized_range.ppf(1 - ALPHA, n_methods, np.inf) / np.sqrt(2)
    return float(q * _rank_gap_error(n_methods, n_datasets))


def friedman(by_dataset: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Friedman's test of a table of datasets by methods, and Nemenyi's of each pair.

    A method that lacks a score on some dataset is left out. Higher scores are better.

    Returns
    -------
    ranks
        Each method's `mean_rank`, best first. The test of them all is repeated on each row, as
        `n_datasets`, `chi_square`, `p` and `critical_difference`, with a `note`.
    pairs
        For each pair `a`, `b`: `rank_difference` and Nemenyi's `p`.

    Examples
    --------
    >>> scores = pd.DataFrame({"a": [0.9, 0.8, 0.7], "b": [0.8, 0.7, 0.6], "c": [0.7, 0.6, 0.5]})
    >>> friedman(scores)[0][["selector", "mean_rank", "chi_square"]].round(1)
      selector  mean_rank  chi_square
    0        a        1.0         6.0
    1        b        2.0         6.0
    2        c        3.0         6.0
    """
    scored = by_dataset.dropna(how="all")
    complete = scored.dropna(axis="columns").round(DECIMALS)
    n_datasets, n_methods = complete.shape
    ranks = complete.rank(axis="columns", ascending=False)
    mean_rank = ranks.mean().sort_values(kind="stable")
    left_out = ", ".join(scored.columns.difference(complete.columns))
    notes = [f"Left out {left_out}: some dataset has no score for them."] if left_out else []
    chi_square = p = least_gap = np.nan
    pairs = pd.DataFrame(columns=["a", "b", "rank_difference", "p"])
    if min(n_datasets, n_methods) < 2:
        notes.append("No test: it takes two selectors on two datasets.")
    else:
        chi_square, p = _friedman_statistic(ranks)
        least_gap = critical_difference(n_methods, n_datasets)
        pairs = _nemenyi(mean_rank, n_datasets)
        if least_gap > n_methods - 1:
            notes.append("With so few datasets Nemenyi's test can tell no two selectors apart.")
    table = pd.DataFrame({"selector": mean_rank.index, "mean_rank": mean_rank.to_numpy()})
    test = {"chi_square": chi_square, "p": p, "critical_difference": least_gap}
    return table.assign(n_datasets=n_datasets, **test, note=" ".join(notes)), pairs


def _friedman_statistic(ranks: pd.DataFrame) -> tuple[float, float]:
    """Corrected for ties. SciPy's refuses two methods, and pingouin's two datasets."""
    df = ranks.shape[1] - 1
    centred = ranks.to_numpy() - (df + 2) / 2
    spread = np.square(centred).sum()
    chi_square = df * np.square(centred.sum(axis=0)).sum() / spread if spread else 0.0
    return chi_square, stats.chi2.sf(chi_square, df)


def _nemenyi(mean_rank: pd.Series, n_datasets: int) -> pd.DataFrame:
    gaps = [(a, b, mean_rank[b] - mean_rank[a]) for a, b in combinations(mean_rank.index, 2)]
    pairs = pd.DataFrame(gaps, columns=["a", "b", "rank_difference"])
    q = np.sqrt(2) * pairs["rank_difference"] / _rank_gap_error(len(mean_rank), n_datasets)
    return pairs.assign(p=stats.studentized_range.sf(q, len(mean_rank), np.inf))


def _rank_gap_error(n_methods: int, n_datasets: int) -> float:
    return float(np.sqrt(n_methods * (n_methods + 1) / (6 * n_datasets)))
