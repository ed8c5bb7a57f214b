"""How alike the features are that a selector picks in different training folds."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from featsieve.benchmark.grid import OWN_SIZE, split_by_k
from featsieve.report.figures.blank import blank_figure
from featsieve.report.style import GREY, Look, new_figure, shorten

MOST_PLOTS = 4


def draw_stability(
    stability: pd.DataFrame, looks: dict[str, Look], dataset: str
) -> tuple[Figure, pd.DataFrame]:
    """A plot for each of a few k, from the least to the greatest; the steadiest selector on top."""
    if stability.empty:
        return blank_figure("This study selects no features."), stability
    parts = split_by_k(stability)
    places = np.unique(np.linspace(0, len(parts) - 1, MOST_PLOTS).round().astype(int))
    ks = [list(parts)[place] for place in places]
    means = stability.groupby("selector", sort=False)["stability"].mean()
    order = list(means.sort_values(kind="stable", na_position="first").index)
    figure = new_figure(min(8.4, 4 + 1.5 * len(ks)), 1.3 + 0.23 * max(len(order), 2))
    plots = figure.subplots(1, len(ks), squeeze=False)[0]
    for axes, k in zip(plots, ks, strict=True):
        _draw_intervals(axes, parts[k].set_index("selector").reindex(order), looks)
        axes.set_title("each at its own size" if k == OWN_SIZE else f"k = {k}")
        axes.set_xlim(np.fmin(stability["low"].min(), 0) - 0.06, 1.06)
    plots[0].set_yticks(range(len(order)), [shorten(name) for name in order])
    figure.supxlabel("stability: 0 is as alike as random picks, 1 is the same in every fold")
    figure.suptitle(f"{shorten(dataset, 40)}: stability of the selections")
    return figure, stability


def _draw_intervals(axes: Axes, rows: pd.DataFrame, looks: dict[str, Look]) -> None:
    for height, row in enumerate(rows.itertuples()):
        xs = [row.low, row.stability, row.high]
        axes.plot(xs, [height] * 3, markevery=[1], markersize=6, **looks[row.Index]._asdict())
        if np.isnan(row.stability):
            axes.text(0.5, height, "undefined", color=GREY, ha="center", va="center")
    axes.set_xticks([0, 0.5, 1], ["0", "0.5", "1"])
    axes.set(yticks=[], ylim=(-0.7, len(rows) - 0.3))
    axes.grid(axis="x")
