"""The two papers' tables, for any study."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from featsieve.benchmark.grid import for_each_protocol, mean_table, split_by_k, stacked
from featsieve.benchmark.stability import stability
from featsieve.selection.results import load_selection

STABILITY_COLUMNS = ["selector", "k", "stability", "variance", "low", "high"]


def thesis_tables(scores: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """One dataset's AUCs by name, laid out as tables 7.1 to 7.7 of Vege (2012).

    As there, the baseline on all features stands in the table of each k, and is left out of the
    averages by k and by classifier.
    """
    selecting = scores[scores["k"] != "all"]
    averaged = selecting if len(selecting) else scores
    return {
        "auc": for_each_protocol(scores, _selector_by_classifier),
        "auc_by_k": _averages(averaged, "k"),
        "auc_by_classifier": _averages(averaged, "classifier"),
        "auc_by_selector": _averages(scores, "selector"),
    }


def accuracy_before_and_after(scores: pd.DataFrame, selectors: list[str]) -> pd.DataFrame:
    """Table 2 of Srinivas: each classifier's accuracy and AUC without and with those selectors.

    The figures before selection are NaN if the study has no baseline on all features.
    """
    cell, measures = ["dataset", "protocol", "classifier"], ["accuracy", "auc"]
    after = scores[scores["selector"].isin(selectors) & (scores["protocol"] != "paper_shuffled")]
    before = scores[scores["k"] == "all"].drop_duplicates(cell)[[*cell, *measures]]
    table = after.merge(before, how="left", on=cell, suffixes=("_after", "_before"))
    figures = [f"{measure}_{time}" for measure in measures for time in ("before", "after")]
    return table[["dataset", "protocol", "selector", "classifier", *figures]]


def stability_table(
    scores: pd.DataFrame, selections: Mapping[str, str | Path], n_sets: int, n_features: int
) -> pd.DataFrame:
    """Nogueira's stability of each selector and k, over the first `n_sets` sets: the folds'."""
    rows = []
    for selector, path in selections.items():
        selection = load_selection(path)
        for k in scores.loc[scores["selector"] == selector, "k"].unique():
            subsets = selection.subsets(int(k) if k.isdigit() else k)[:n_sets]
            rows.append((selector, k, *stability(subsets, n_features)))
    return pd.DataFrame(rows, columns=STABILITY_COLUMNS)


def _selector_by_classifier(scores: pd.DataFrame) -> pd.DataFrame:
    tables = {}
    for k, rows in split_by_k(scores).items():
        table = mean_table(rows, ["selector"], "classifier", "auc")
        tables[k] = pd.concat([table, table.mean(axis=1).rename("average")], axis=1).reset_index()
    return stacked(tables, "k")


def _averages(scores: pd.DataFrame, factor: str) -> pd.DataFrame:
    return mean_table(scores, [factor], "protocol", "auc").reset_index()
