"""The analyses of variance of Vege (2012), Ensemble of feature selection techniques, chapter 7.

They take each AUC as an independent observation. All come from the same samples, so the p-values
are too small. Each table says so in its `note`, and `comparisons` holds the sound tests.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import pingouin
from scipy.stats import studentized_range

CAVEAT = "The thesis's analysis, not valid inference: all rows share the same samples."
ANOVA_COLUMNS = {"Source": "source", "DF": "df", "SS": "sum_of_squares", "F": "F", "p_unc": "p"}
TUKEY_COLUMNS = {"A": "a", "B": "b", "diff": "difference", "p_tukey": "p"}
FEWEST_ROWS = 5  # pingouin's limit


def anova(rows: pd.DataFrame, factors: Sequence[str], value: str = "auc") -> pd.DataFrame:
    """The ANOVA of `value` over one factor or several, with all their interactions.

    Rows without a value and factors with one level are left out. Where no ANOVA is possible, the
    table has one row with no figures. Either way the `note` says why.

    Examples
    --------
    >>> rows = pd.DataFrame({"selector": list("aaabbb"), "auc": [0.1, 0.2, 0.3, 0.4, 0.5, 0.6]})
    >>> anova(rows, ["selector"])[["source", "df", "F"]].round(1)
         source  df     F
    0  selector   1  13.5
    1  Residual   4   NaN
    """
    usable = rows.dropna(subset=value)
    varying = [factor for factor in factors if usable[factor].nunique() > 1]
    notes = [CAVEAT]
    if len(usable) < len(rows):
        notes.append(f"Left out {len(rows) - len(usable)} rows that have no {value}.")
    if obstacle := _obstacle(usable, varying, value):
        table = pd.DataFrame({"Source": [" * ".join(factors)]})
        notes.append(obstacle)
    else:
        labelled = usable.astype(dict.fromkeys(varying, str))
        table = pingouin.anova(labelled, dv=value, between=varying, detailed=True)
        table = table.replace({"Source": {"Within": "Residual"}})
        notes += [f"Left out {name}: it has one level." for name in factors if name not in varying]
    table = table.reindex(columns=list(ANOVA_COLUMNS)).rename(columns=ANOVA_COLUMNS)
    return table.assign(note=" ".join(notes))


def tukey(cells: pd.DataFrame, value: str = "auc") -> pd.DataFrame:
    """Tukey's test of each pair of selectors. It has no rows where there is no one-way ANOVA.

    Examples
    --------
    >>> cells = pd.DataFrame({"selector": list("aaabbb"), "auc": [0.1, 0.2, 0.3, 0.4, 0.5, 0.6]})
    >>> tukey(cells).drop(columns="note").round(3)
       a  b  difference      p
    0  a  b        -0.3  0.021
    """
    cells = cells.dropna(subset=value)
    if not _can_compare_selectors(cells, value):
        return pd.DataFrame(columns=[*TUKEY_COLUMNS.values(), "note"])
    pairs = pingouin.pairwise_tukey(cells, dv=value, between="selector")
    return pairs[list(TUKEY_COLUMNS)].rename(columns=TUKEY_COLUMNS).assign(note=CAVEAT)


def tukey_intervals(cells: pd.DataFrame, value: str = "auc") -> pd.DataFrame:
    """Each selector's mean, with the interval of a multiple-comparison plot.

    Two selectors with equally many cells differ at 5% by Tukey's test exactly when their
    intervals do not overlap. The bounds are NaN where there is no test.

    Examples
    --------
    >>> cells = pd.DataFrame({"selector": list("aaabbb"), "auc": [0.1, 0.2, 0.3, 0.4, 0.5, 0.6]})
    >>> tukey_intervals(cells).round(2)
      selector  mean   low  high
    0        a   0.2  0.09  0.31
    1        b   0.5  0.39  0.61
    """
    cells = cells.dropna(subset=value)
    groups = cells.groupby("selector", sort=False)[value]
    mean, margin = groups.mean(), np.nan
    if _can_compare_selectors(cells, value):
        df = len(cells) - groups.ngroups
        error_variance = ((cells[value] - groups.transform("mean")) ** 2).sum() / df
        q = studentized_range.ppf(0.95, groups.ngroups, df)
        margin = q / 2 * np.sqrt(error_variance / groups.size())
    return pd.DataFrame({"mean": mean, "low": mean - margin, "high": mean + margin}).reset_index()


def _can_compare_selectors(cells: pd.DataFrame, value: str) -> bool:
    return cells["selector"].nunique() > 1 and not _obstacle(cells, ["selector"], value)


def _obstacle(rows: pd.DataFrame, factors: list[str], value: str) -> str | None:
    """Why these rows allow no ANOVA, if they do not."""
    if not factors:
        return "No ANOVA: there is nothing to compare."
    groups = rows.groupby(factors)[value]
    if len(rows) < FEWEST_ROWS or len(rows) == groups.ngroups:
        return "No ANOVA: there are too few rows to estimate the error."
    if groups.ngroups < rows[factors].nunique().prod():
        return "No ANOVA: some combinations of the factors have no rows."
    if np.allclose(groups.min(), groups.max(), rtol=0, atol=1e-12):
        return f"No ANOVA: {value} does not vary within any group."
    return None
