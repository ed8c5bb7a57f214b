"""The panel's values in each sample, with the samples grouped by class."""

from math import ceil

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from featsieve.data.dataset import Dataset
from featsieve.data.problem import Ints
from featsieve.report.figures.blank import blank_figure
from featsieve.report.style import INK, new_figure, shorten

MOST_FEATURES = 50
MOST_SAMPLES = 500
DEVIATIONS = 2.5  # where the colours end
MISSING_COLOUR = "#A0A0A0"
PLOT_INCHES = 6


def draw_heatmap(dataset: Dataset, columns: list[int]) -> tuple[Figure, pd.DataFrame]:
    """A row for each of the leading columns. Only those are read from the matrix."""
    columns, rows = columns[:MOST_FEATURES], shown_samples(dataset.y)
    names = [dataset.feature_names[column] for column in columns]
    values = pd.DataFrame(dataset.X[:, columns], dtype=float)
    is_nominal = dataset.n_levels[columns] > 0
    z_scores = (values - values.mean()) / values.std().where(lambda spread: spread > 0, 1)
    # Features by samples from here on. A nominal feature keeps its levels' numbers.
    cells = np.where(is_nominal, values, z_scores)[rows].T
    table = pd.DataFrame(cells.T, columns=names)
    table.insert(0, "class", np.take(dataset.classes, dataset.y[rows]), allow_duplicates=True)
    table.insert(0, "sample", np.take(dataset.sample_ids, rows), allow_duplicates=True)
    if not columns:
        return blank_figure("There is no panel to draw."), table

    figure = new_figure(8.4, 1.7 + 0.17 * max(len(columns), 5))
    axes = figure.subplots()
    axes.set_facecolor(MISSING_COLOUR)
    grid = {"aspect": "auto", "interpolation": "none"}
    if is_nominal.any():
        levels = np.where(is_nominal[:, None], cells, np.nan)
        axes.imshow(levels, cmap="viridis", vmin=0, vmax=np.nanmax(levels, initial=1), **grid)
    if not is_nominal.all():
        amounts = np.where(is_nominal[:, None], np.nan, cells)
        image = axes.imshow(amounts, cmap="RdBu_r", vmin=-DEVIATIONS, vmax=DEVIATIONS, **grid)
        bar = {"aspect": 6 + len(columns), "pad": 0.015, "extend": "both"}
        figure.colorbar(image, label="SDs from the mean", **bar)
    labels = [
        shorten(n) + " (levels)" * int(flag) for n, flag in zip(names, is_nominal, strict=True)
    ]
    axes.set_yticks(range(len(names)), labels)
    _name_classes(axes, dataset, rows)
    share = "" if len(rows) == len(dataset.y) else f": {len(rows)} of {len(dataset.y):,}"
    axes.set_xlabel(f"samples, by class{share}")
    return figure, table


def shown_samples(y: Ints) -> Ints:
    """Rows in order of class: all, or of too many an evenly spaced share of each class."""
    step = ceil(len(y) / MOST_SAMPLES)
    return np.concatenate([np.flatnonzero(y == label)[::step] for label in np.unique(y)])


def _name_classes(axes: Axes, dataset: Dataset, rows: Ints) -> None:
    labels, counts = np.unique(dataset.y[rows], return_counts=True)
    names = [shorten(dataset.classes[label], 20) for label in labels]
    ends = counts.cumsum() - 0.5
    needed_inches = 0.075 * np.array([len(name) for name in names])
    is_upright = (needed_inches > PLOT_INCHES * counts / len(rows)).any()
    if is_upright:
        figure = axes.get_figure(root=True)
        assert figure is not None
        figure.set_figheight(figure.get_figheight() + needed_inches.max())
    axes.set_xticks(ends - counts / 2, names, rotation=90 * is_upright)
    axes.xaxis.tick_top()
    axes.vlines(ends[:-1], 0, 1, transform=axes.get_xaxis_transform(), color=INK, linewidth=1.2)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
