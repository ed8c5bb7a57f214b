"""A study's comparisons of selectors, as tables."""

import pandas as pd

from featsieve.benchmark.anova import anova, tukey, tukey_intervals
from featsieve.benchmark.grid import for_each_protocol, has_k, mean_table, split_by_k, stacked
from featsieve.benchmark.significance import friedman, pairwise_t_tests, with_holm

OVER_ALL_K = "mean"


def compare_selectors(scores: pd.DataFrame, fold_scores: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """One dataset's tests by name: the thesis's ANOVAs for each protocol, and the sound t-tests."""
    factors = ["selector", "k", "classifier"]
    return {
        "anova": for_each_protocol(scores, lambda rows: anova(rows[has_k(rows)], ["selector"])),
        "tukey": for_each_protocol(scores, lambda rows: tukey(rows[has_k(rows)])),
        "tukey_intervals": for_each_protocol(
            scores, lambda rows: tukey_intervals(rows[has_k(rows)])
        ),
        "anova_n_way": for_each_protocol(
            fold_scores, lambda rows: anova(rows[has_k(rows)], factors)
        ),
        "t_tests": selector_t_tests(fold_scores),
    }


def selector_t_tests(fold_scores: pd.DataFrame) -> pd.DataFrame:
    """Each pair of selectors, by their in-fold AUC averaged over the classifiers.

    The rows whose k is `mean` average over k too, and are one family for Holm's correction. The
    rows for all single values of k are another.
    """
    in_fold = fold_scores[fold_scores["protocol"] == "in_fold"]
    at_each_k = {k: t_tests(rows, "selector") for k, rows in split_by_k(in_fold).items()}
    families = [{OVER_ALL_K: t_tests(in_fold, "selector")}, at_each_k]
    return pd.concat([with_holm(stacked(family, "k")) for family in families], ignore_index=True)


def t_tests(fold_scores: pd.DataFrame, factor: str, value: str = "auc") -> pd.DataFrame:
    """The corrected t-test of each pair of a factor's levels, averaged over the other factors."""
    return pairwise_t_tests(mean_table(fold_scores, ["repeat", "fold"], factor, value))


def compare_across_datasets(scores: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Friedman's and Nemenyi's tests of the selectors' mean in-fold AUC on each dataset."""
    in_fold = scores[scores["protocol"] == "in_fold"]
    ranks, pairs = friedman(mean_table(in_fold, ["dataset"], "selector", "auc"))
    return {"friedman": ranks, "nemenyi": pairs}
