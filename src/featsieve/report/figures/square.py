"""A square table of shaded cells, with the same names down its side and along its foot."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from featsieve.data.problem import Floats
from featsieve.report.style import INK, new_figure, shorten

MOST_NUMBERED = 25


def draw_square(names: Sequence[str], shares: Floats, numbers: Floats) -> tuple[Figure, Axes]:
    """Cells are shaded by `shares`, and show all `numbers` but 0."""
    labels = [shorten(name, 24) for name in names]
    longest, side = max(map(len, labels)), min(1.7 + 0.26 * len(names), 9)
    is_slanted = 0.08 * longest > side / len(names)
    margin = 0.068 * longest
    figure = new_figure(max(side + margin + 0.7, 4), side + 0.9 + 0.7 * margin * is_slanted)
    axes = figure.subplots()
    axes.pcolormesh(shares, cmap="Blues", vmin=0, vmax=1.1, edgecolor="white", linewidth=1)
    if len(names) <= MOST_NUMBERED:
        style: dict[str, Any] = {"ha": "center", "va": "center", "in_layout": False}
        for row, column in np.argwhere(numbers > 0):
            colour = "white" if shares[row, column] > 0.6 else INK
            text = f"{numbers[row, column]:.{int(numbers[row, column] < 100)}f}".removesuffix(".0")
            axes.text(column + 0.5, row + 0.5, text, color=colour, **style)
    middles = np.arange(len(names)) + 0.5
    if is_slanted:
        axes.set_xticks(middles, labels, rotation=40, ha="right", rotation_mode="anchor")
    else:
        axes.set_xticks(middles, labels)
    axes.set_yticks(middles, labels)
    axes.tick_params(length=0, labelsize=min(9, 55 * side / len(names)))
    axes.invert_yaxis()
    axes.spines[:].set_visible(False)
    return figure, axes
