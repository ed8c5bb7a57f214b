"""Tukey's multiple-comparison plot: figure 7.5 of Vege (2012)."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from featsieve.benchmark.grid import PROTOCOL_LABELS, protocols_in
from featsieve.report.style import FAINT, Look, new_figure, shorten

HOW_TO_READ = (
    "Selectors whose bars do not overlap differ by Tukey's test at 5%. The band is the leader's.\n"
    "This is the thesis's analysis, not valid inference: all cells share the same samples."
)


def draw_multiple_comparison(
    intervals: pd.DataFrame, looks: dict[str, Look], dataset: str
) -> tuple[Figure, pd.DataFrame]:
    """A plot for each protocol, all on one scale and in the order of the in-fold means."""
    protocols = protocols_in(intervals) or ["in_fold"]
    in_fold = intervals[intervals["protocol"] == "in_fold"]
    order = list(in_fold.sort_values("mean", kind="stable")["selector"])
    figure = new_figure(max(7.0, 1.8 + 3.3 * len(protocols)), 1.8 + 0.26 * max(len(order), 2))
    plots = figure.subplots(1, len(protocols), sharex=True, sharey=True, squeeze=False)[0]
    for axes, protocol in zip(plots, protocols, strict=True):
        rows = intervals[intervals["protocol"] == protocol].set_index("selector")
        _draw_intervals(axes, rows.reindex(order), looks)
        axes.set(title=PROTOCOL_LABELS[protocol], xlabel="mean AUC over k and classifiers")
    plots[0].set_yticks(range(len(order)), [shorten(name) for name in order])
    figure.suptitle(f"{shorten(dataset, 40)}: the selectors that take a k, compared")
    figure.supxlabel(HOW_TO_READ, fontsize=8)
    return figure, intervals


def _draw_intervals(axes: Axes, rows: pd.DataFrame, looks: dict[str, Look]) -> None:
    if rows["mean"].isna().all():
        message = "No selector with a k has an AUC."
        axes.text(0.5, 0.5, message, ha="center", transform=axes.transAxes)
        return
    best = rows.loc[rows["mean"].idxmax()]
    if pd.notna(best["low"]):
        axes.axvspan(best["low"], best["high"], color=FAINT, linewidth=0)
    for height, (selector, row) in enumerate(rows.iterrows()):
        xs = [row["low"], row["mean"], row["high"]]
        axes.plot(xs, [height] * 3, markevery=[1], markersize=6, **looks[selector]._asdict())
    axes.set_ylim(-0.7, len(rows) - 0.3)
    axes.locator_params(axis="x", nbins=6)
