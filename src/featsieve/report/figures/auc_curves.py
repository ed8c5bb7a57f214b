"""AUC against the number of features, a line for each selector."""

from math import ceil

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from featsieve.benchmark.grid import PROTOCOL_LABELS, has_k, protocols_in
from featsieve.report.style import BASELINE_LOOKS, GREY, Look, new_figure, shorten

LINES_A_PLOT = 8
MOST_TICKS = 8
LOWEST_TOP = 0.8  # so that scores near chance do not fill the plot and look high


def draw_auc_curves(
    scores: pd.DataFrame, looks: dict[str, Look], dataset: str
) -> tuple[Figure, pd.DataFrame]:
    """A column of plots for each protocol, and as many rows as keep the lines apart."""
    is_pooled = scores["auc"].isna().all()  # no test fold holds two classes
    scores = scores.assign(auc=scores["auc_pooled"]) if is_pooled else scores
    cell = ["protocol", "selector", "k"]
    means = scores.groupby(cell, sort=False)[["n_features", "auc"]].mean().reset_index()
    protocols, groups = protocols_in(means), selector_groups(means)
    figure = new_figure(6 + 2.4 * len(protocols), 1.2 + 2.8 * len(groups))
    plots = figure.subplots(len(groups), len(protocols), sharex=True, sharey=True, squeeze=False)
    _scale_sizes(plots[0, 0], means[means["k"] != "all"])
    for row, selectors in zip(plots, groups, strict=True):
        for axes, protocol in zip(row, protocols, strict=True):
            for name in selectors:
                points = means[(means["protocol"] == protocol) & (means["selector"] == name)]
                _draw_selector(axes, name, points, looks[name])
            axes.axhline(0.5, color=GREY, linestyle=":", linewidth=1, label="chance")
            axes.set_title(PROTOCOL_LABELS[protocol])
            axes.grid(axis="y")
        row[0].set_ylabel(f"{'pooled ' if is_pooled else ''}AUC, mean over classifiers")
        # Given in full, since Matplotlib's own legend would drop a name that starts with "_".
        labels = [line.get_label() for line in row[-1].lines]
        row[-1].legend(row[-1].lines, labels, loc="upper left", bbox_to_anchor=(1, 1))
    plots[0, 0].set_ylim(top=max(plots[0, 0].get_ylim()[1], LOWEST_TOP))
    for axes in plots[-1]:
        axes.set_xlabel("features kept, k")
    figure.suptitle(f"{shorten(dataset, 40)}: AUC against the number of features")
    return figure, means.rename(columns={"auc": "auc_pooled"} if is_pooled else {})


def selector_groups(means: pd.DataFrame) -> list[list[str]]:
    """The selectors of each row of plots, best in-fold AUC first. The baselines stand in all."""
    aucs = means[means["protocol"] == "in_fold"].groupby("selector", sort=False)["auc"].mean()
    names = aucs.sort_values(ascending=False, kind="stable").index
    is_baseline = names.isin(BASELINE_LOOKS)
    n_rows = max(1, ceil((~is_baseline).sum() / LINES_A_PLOT))
    return [[*part, *names[is_baseline]] for part in np.array_split(names[~is_baseline], n_rows)]


def _scale_sizes(axes: Axes, means: pd.DataFrame) -> None:
    """A log scale with ticks at the study's k, wide enough for selectors of their own size."""
    sizes = _sizes(means).to_numpy() if len(means) else np.ones(1)
    ticks = np.unique(sizes[has_k(means)] if has_k(means).any() else _sizes(means).round())
    ticks = ticks[:: max(1, ceil(len(ticks) / MOST_TICKS))]
    axes.set_xscale("log")
    axes.set_xlim(sizes.min() / 1.2, sizes.max() * 1.2)
    axes.set_xticks(ticks, [f"{tick:,.0f}" for tick in ticks])
    axes.minorticks_off()


def _sizes(points: pd.DataFrame) -> pd.Series:
    """k, or else the mean size of the folds' subsets; at least 1, to have a place on the scale."""
    return pd.to_numeric(points["k"], errors="coerce").fillna(points["n_features"]).clip(lower=1)


def _draw_selector(axes: Axes, name: str, points: pd.DataFrame, look: Look) -> None:
    label = shorten(name)
    if (points["k"] == "all").any():
        auc = [points["auc"].mean()] * 2
        across = axes.get_yaxis_transform()
        axes.plot([0, 1], auc, "--", color=look.color, transform=across, label=f"{label} (all)")
    elif has_k(points).all():
        axes.plot(_sizes(points), points["auc"], label=label, linewidth=1.4, **look._asdict())
    else:
        style = {"linestyle": "", "markersize": 8, **look._asdict()}
        axes.plot(_sizes(points), points["auc"], label=f"{label} (own size)", **style)
