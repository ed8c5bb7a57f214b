"""AUC by selector and classifier for each k: figures 7.1 to 7.4 of Vege (2012)."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from featsieve.benchmark.grid import OWN_SIZE, PROTOCOL_LABELS, mean_table, protocols_in, split_by_k
from featsieve.report.style import GREY, Look, add_selector_legend, new_figure, shorten

GROUP_WIDTH = 0.8  # the share of a classifier's slot over which its selectors spread


def draw_auc_grid(
    scores: pd.DataFrame, looks: dict[str, Look], dataset: str
) -> tuple[Figure, pd.DataFrame]:
    """A row of plots for each k and a column for each protocol, all on one scale."""
    looks = {name: looks[name] for name in scores["selector"].unique()}
    classifiers = list(scores["classifier"].unique())
    protocols, parts = protocols_in(scores), split_by_k(scores)
    slot_inches = max(0.5, 0.05 * len(looks))
    plot_inches = max(slot_inches * len(classifiers), 3.4, 7.5 / len(protocols))
    figure = new_figure(0.8 + plot_inches * len(protocols), 1.9 + 1.7 * len(parts))
    plots = figure.subplots(len(parts), len(protocols), sharey=True, squeeze=False)

    for row, (k, rows) in zip(plots, parts.items(), strict=True):
        row[0].set_ylabel("AUC" if k == OWN_SIZE else f"AUC, k = {k}")
        for axes, protocol in zip(row, protocols, strict=True):
            aucs = mean_table(rows[rows["protocol"] == protocol], ["classifier"], "selector", "auc")
            _draw_plot(axes, aucs.reindex(index=classifiers, columns=list(looks)), looks)
    names = [shorten(name, 22) for name in classifiers]
    for top, bottom, protocol in zip(plots[0], plots[-1], protocols, strict=True):
        top.set_title(PROTOCOL_LABELS[protocol])
        bottom.set_xticks(range(len(names)), names, rotation=25, ha="right", rotation_mode="anchor")
    figure.suptitle(f"{shorten(dataset, 40)}: AUC by selector and classifier")
    add_selector_legend(figure, looks)
    return figure, scores[["protocol", "selector", "k", "classifier", "auc"]]


def _draw_plot(axes: Axes, aucs: pd.DataFrame, looks: dict[str, Look]) -> None:
    slots = np.arange(len(aucs))
    offsets = GROUP_WIDTH * ((np.arange(len(looks)) + 0.5) / len(looks) - 0.5)
    for offset, (selector, look) in zip(offsets, looks.items(), strict=True):
        axes.plot(slots + offset, aucs[selector], linestyle="", markersize=4.5, **look._asdict())
    edges = slots[1:] - 0.5
    axes.vlines(edges, 0, 1, transform=axes.get_xaxis_transform(), color=GREY, linewidth=0.4)
    axes.set(xticks=[], xlim=(-0.5, len(slots) - 0.5))
    axes.locator_params(axis="y", nbins=7, steps=[1, 2, 5, 10])
    axes.grid(axis="y")
