"""The panel's values in each sample, with the samples grouped by class."""

from math import ceil

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from featsieve.data.dataset import Dataset
from featsieve.data.display import short_names
from featsieve.data.problem import Ints
from featsieve.report.figures.blank import blank_figure
from featsieve.report.style import INK, new_figure, shorten

MOST_FEATURES = 50
MOST_SAMPLES = 500
DEVIATIONS = 2.5  # where the colours end
MISSING_COLOUR = "#A0A0A0"
PLOT_INCHES = 6
# From Paul Tol's light scheme, so that the lines between classes show.
LEVEL_COLOURS = ["#77AADD", "#EEDD88", "#44BB99", "#EE8866", "#99DDFF", "#FFAABB", "#AAAA00", INK]


def draw_heatmap(
    dataset: Dataset, columns: list[int], sorted_by: str = "class"
) -> tuple[Figure, pd.DataFrame]:
    """A row for each of the leading columns. Only those are read from the matrix.

    The table has a row for each sample drawn: z-scores, and for a nominal feature its level.
    """
    columns, rows = columns[:MOST_FEATURES], shown_samples(dataset.y)
    names = [dataset.display_names[column] for column in columns]
    cells = pd.DataFrame({column: _shown(dataset, column) for column in columns}, rows)
    samples = {
        "sample": np.take(dataset.sample_ids, rows),
        "class": np.take(dataset.classes, dataset.y[rows]),
    }
    table = pd.concat([pd.DataFrame(samples, rows), cells.set_axis(names, axis=1)], axis=1)
    if not columns:
        return blank_figure("There is no panel to draw."), table

    figure = new_figure(8.4, 1.7 + 0.17 * max(len(columns), 5))
    axes = figure.subplots()
    axes.set_facecolor(MISSING_COLOUR)
    nominal = [column for column in columns if column in dataset.levels]
    if nominal:
        _draw_levels(figure, axes, cells[nominal].reindex(columns=columns))
    if len(nominal) < len(columns):
        _draw_amounts(figure, axes, cells.drop(columns=nominal).reindex(columns=columns))
    axes.set_yticks(range(len(names)), short_names(names, 28))
    _name_classes(figure, axes, dataset, rows)
    share = "" if len(rows) == len(dataset.y) else f": {len(rows)} of {len(dataset.y):,}"
    axes.set_xlabel(f"samples, by {shorten(sorted_by)}{share}")
    return figure, table


def shown_samples(y: Ints) -> Ints:
    """Rows in order of class: all, or of too many an evenly spaced share of each class."""
    step = ceil(len(y) / MOST_SAMPLES)
    return np.concatenate([np.flatnonzero(y == label)[::step] for label in np.unique(y)])


def _shown(dataset: Dataset, column: int) -> pd.Series:
    values = pd.Series(dataset.X[:, column], dtype=float)
    if column in dataset.levels:
        return values.map(dict(enumerate(dataset.levels[column])))
    return (values - values.mean()) / (values.std() or 1)


def _draw_amounts(figure: Figure, axes: Axes, z_scores: pd.DataFrame) -> None:
    limits = Normalize(-DEVIATIONS, DEVIATIONS)
    image = axes.imshow(z_scores.T, "RdBu_r", limits, aspect="auto", interpolation="none")
    slenderness = 6 + z_scores.shape[1]
    figure.colorbar(image, label="SDs from the mean", aspect=slenderness, pad=0.015, extend="both")


def _draw_levels(figure: Figure, axes: Axes, levels: pd.DataFrame) -> None:
    """Levels of one name share a colour. When the colours run out, the rarest share the last."""
    by_count = list(pd.Series(levels.to_numpy().ravel()).value_counts().index)
    last = len(LEVEL_COLOURS) - 1
    named, others = sorted(by_count[:last]), by_count[last:]
    places = {name: place for place, name in enumerate(named)} | dict.fromkeys(others, last)
    codes = levels.map(lambda name: places.get(name, np.nan)).T
    colours = ListedColormap(LEVEL_COLOURS)
    axes.imshow(codes, colours, Normalize(-0.5, last + 0.5), aspect="auto", interpolation="none")
    labels = [shorten(name, 16) for name in named] + ["another"] * bool(others)
    patches = [Patch(color=colour) for colour in LEVEL_COLOURS[: len(labels)]]
    figure.legend(patches, labels, title="level", loc="outside lower center", ncols=5)
    figure.set_figheight(figure.get_figheight() + 0.5)


def _name_classes(figure: Figure, axes: Axes, dataset: Dataset, rows: Ints) -> None:
    labels, counts = np.unique(dataset.y[rows], return_counts=True)
    names = [shorten(dataset.classes[label], 20) for label in labels]
    ends = counts.cumsum() - 0.5
    needed_inches = 0.075 * np.array([len(name) for name in names])
    is_upright = (needed_inches > PLOT_INCHES * counts / len(rows)).any()
    if is_upright:
        figure.set_figheight(figure.get_figheight() + needed_inches.max())
    axes.set_xticks(ends - counts / 2, names, rotation=90 * is_upright)
    axes.xaxis.tick_top()
    axes.vlines(ends[:-1], 0, 1, transform=axes.get_xaxis_transform(), color=INK, linewidth=1.2)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
