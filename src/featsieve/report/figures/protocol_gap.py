"""What selecting on all samples adds to the AUC, with true labels and with shuffled ones."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from featsieve.report.style import GREY, Look, add_selector_legend, new_figure, selector_looks

COLUMNS = {
    "paper": "paper\nselected on all\nsamples: inflated",
    "in_fold": "in_fold\nselected inside\neach training fold",
    "paper_shuffled": "paper, labels shuffled\nnothing to find:\nthe inflation alone",
}


def draw_protocol_gap(cells: pd.DataFrame) -> tuple[Figure, pd.DataFrame]:
    """A plot for each dataset of the record's `protocols` table, with a line for each selector."""
    means = cells.groupby(["dataset", "selector"], sort=False)[[*COLUMNS, "gap"]].mean()
    datasets = means.index.unique("dataset")
    looks = selector_looks(means.index.unique("selector"))
    figure = new_figure(max(6.5, 0.8 + 4.5 * len(datasets)), 4.8)
    plots = figure.subplots(1, len(datasets), sharey=True, squeeze=False)[0]
    for axes, dataset in zip(plots, datasets, strict=True):
        _draw_dataset(axes, means.loc[dataset], looks)
        axes.set_title(dataset)
    plots[0].set_ylabel("pooled AUC, mean over k and classifiers")
    figure.suptitle("The thesis's grid, evaluated three ways")
    add_selector_legend(figure, looks)
    return figure, means.reset_index()


def _draw_dataset(axes: Axes, means: pd.DataFrame, looks: dict[str, Look]) -> None:
    places = np.arange(len(COLUMNS))
    offsets = np.linspace(-0.2, 0.2, len(means))
    for offset, (selector, row) in zip(offsets, means.iterrows(), strict=True):
        look, aucs = looks[selector]._asdict(), row[list(COLUMNS)].to_numpy()
        axes.plot(places[:2] + offset, aucs[:2], linewidth=1, **look)
        axes.plot(places[2:] + offset, aucs[2:], **look)  # other labels, so no line leads here
    axes.axhline(0.5, color=GREY, linestyle="--", linewidth=0.8)
    axes.annotate("chance", (-0.45, 0.5), (0, 3), textcoords="offset points", color=GREY)
    axes.set_xticks(places, list(COLUMNS.values()))
    axes.set_xlim(-0.5, len(COLUMNS) - 0.5)
    axes.grid(axis="y")
