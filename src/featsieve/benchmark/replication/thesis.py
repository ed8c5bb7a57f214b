"""Our results beside those of Vege (2012). The measure is the thesis's: `auc_pooled`."""

import numpy as np
import pandas as pd

from featsieve.benchmark.anova import anova, tukey
from featsieve.benchmark.grid import PROTOCOL_LABELS, has_k, mean_table, stacked
from featsieve.benchmark.replication import printed
from featsieve.benchmark.replication.entry import Entry

CELL = ["selector", "k", "classifier"]
# The thesis cuts its cells off after four decimals, and rounds its base rows to three.
PRINTED_PRECISION = 0.0006
# Rows that the order of OneR's many tied scores decides.
TIE_DEPENDENT = ["one_r", "ensemble"]
TIE_DECIMALS = 10


def printed_cells(dataset: str) -> pd.DataFrame:
    return printed.rows_of(dataset, printed.thesis_cells())


def cells(entry: Entry) -> pd.DataFrame:
    """Each printed cell beside ours under `paper`; NaN where the study did not run it."""
    ours = entry.scores_under("paper")[[*CELL, "auc_pooled"]].rename(columns={"auc_pooled": "ours"})
    table = printed_cells(entry.dataset).merge(ours, how="left", on=CELL)
    table["difference"] = table["ours"] - table["printed"]
    return table[["table", *CELL, "printed", "ours", "difference", "weka"]]


def agreement(all_cells: pd.DataFrame) -> pd.DataFrame:
    """How near the print we come for each classifier, the tie-dependent rows apart."""
    ran = all_cells.dropna(subset="ours")
    distance = ran["difference"].abs()
    rows = ran.assign(
        rows=ran["selector"].where(ran["selector"].isin(TIE_DEPENDENT), "others"),
        distance=distance,
        as_printed=distance <= PRINTED_PRECISION,
        as_weka=(ran["ours"] - ran["weka"]).abs() <= PRINTED_PRECISION,
    )
    groups = rows.sort_values("rows", ascending=False, kind="stable").groupby(
        ["rows", "classifier"], sort=False
    )
    return groups.agg(
        cells=("ours", "size"),
        as_printed=("as_printed", "sum"),
        mean_distance=("distance", "mean"),
        largest_distance=("distance", "max"),
        weka_cells=("weka", "count"),
        as_weka=("as_weka", "sum"),
    ).reset_index()


def anovas(entry: Entry) -> pd.DataFrame:
    """The thesis's one-way ANOVA over selectors, from its cells and from ours."""
    tables = {name: anova(rows, ["selector"], "auc_pooled") for name, rows in _grids(entry).items()}
    return stacked(tables, "cells")


def tukey_tests(entry: Entry) -> pd.DataFrame:
    tables = {name: tukey(rows, "auc_pooled") for name, rows in _grids(entry).items()}
    return stacked(tables, "cells")


def three_ways(entry: Entry) -> pd.DataFrame:
    """Each cell under each protocol. `gap` is what `paper` adds to `in_fold`."""
    table = mean_table(entry.scores, CELL, "protocol", "auc_pooled")
    table = table.reindex(columns=list(PROTOCOL_LABELS), fill_value=np.nan)
    return table.assign(gap=table["paper"] - table["in_fold"]).reset_index()


def ties_at_the_cut(entry: Entry) -> pd.DataFrame:
    """For each ranker and k, how many features share the k-th best score, and how many get in.

    Where `tied` is above `places`, the top k depends on how ties are broken.
    """
    ks = sorted(set(map(int, entry.scores.loc[has_k(entry.scores), "k"])))
    rows = []
    for ranker, scores in entry.feature_scores.items():
        merit = np.sort(scores.round(TIE_DECIMALS))[::-1]
        for k in ks:
            top = merit[:k]
            rows.append((ranker, k, np.sum(merit == top[-1]), np.sum(top == top[-1])))
    return pd.DataFrame(rows, columns=["selector", "k", "tied", "places"])


def _grids(entry: Entry) -> dict[str, pd.DataFrame]:
    grids = {"printed": printed_cells(entry.dataset).rename(columns={"printed": "auc_pooled"})}
    grids |= {name: entry.scores_under(name) for name in ("paper", "in_fold")}
    return {name: rows[has_k(rows)] for name, rows in grids.items() if len(rows)}
