"""The grid of protocols, selectors, k and classifiers, as scores.tsv holds it."""

from collections.abc import Callable

import pandas as pd

# What a figure must say wherever it shows a protocol.
PROTOCOL_LABELS = {
    "in_fold": "in_fold: selected inside each training fold",
    "paper": "paper: selected on all samples, so inflated",
    "paper_shuffled": "paper on shuffled labels: the inflation alone",
}
OWN_SIZE = "own"
"""The k of the one table of a study in which no selector takes a k."""


def protocols_in(rows: pd.DataFrame) -> list[str]:
    return [name for name in PROTOCOL_LABELS if name in set(rows["protocol"])]


def for_each_protocol(
    rows: pd.DataFrame, analyse: Callable[[pd.DataFrame], pd.DataFrame]
) -> pd.DataFrame:
    """One table of each protocol's analysis, led by a `protocol` column."""
    parts = {name: analyse(rows[rows["protocol"] == name]) for name in protocols_in(rows)}
    return stacked(parts, "protocol")


def stacked(parts: dict[str, pd.DataFrame], column: str) -> pd.DataFrame:
    """The tables one below the other, with their keys in a new first column."""
    filled = {key: part for key, part in parts.items() if len(part)} or parts
    return pd.concat(filled, names=[column]).reset_index(column).reset_index(drop=True)


def has_k(rows: pd.DataFrame) -> pd.Series:
    """True for the rows whose k is a number, not `all` or `auto`."""
    return rows["k"].astype(str).str.isdigit()


def split_by_k(rows: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """The rows of each k, smallest first. Selectors that take no k stand in every part."""
    k, sized = rows["k"].astype(str), has_k(rows)
    parts = {size: rows[(k == size) | ~sized] for size in sorted(set(k[sized]), key=int)}
    return parts or {OWN_SIZE: rows}


def mean_table(rows: pd.DataFrame, index: list[str], columns: str, value: str) -> pd.DataFrame:
    """Mean values, with rows and columns in order of appearance. Unlike a pivot, it keeps NaN."""
    means = rows.groupby([*index, columns], sort=False)[value].mean()
    order = rows.groupby(index, sort=False).size().index
    table = means.unstack(columns).reindex(index=order, columns=rows[columns].unique())
    return table.rename_axis(columns=None)
