"""Held-out predictions of an amount, against the truth."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from featsieve.data.problem import Floats
from featsieve.report.figures.classification import CLASS_COLOURS
from featsieve.report.style import FAINT, GREY, new_figure, shorten

MOST_POINTS = 3000


def draw_predicted(
    predicted: Floats, y: Floats, target: str, half_width: float
) -> tuple[Figure, pd.DataFrame]:
    """The band is the prediction interval. Of very many samples, an even share is drawn."""
    rows = np.argsort(y, kind="stable")[:: 1 + len(y) // MOST_POINTS]
    both = np.concatenate([predicted, y])
    ends = np.array([both.min(), both.max()]) + 0.04 * np.ptp(both) * np.array([-1, 1])
    figure = new_figure(4.8, 4.8)
    axes = figure.subplots()
    band = ends - half_width, ends + half_width
    axes.fill_between(ends, *band, color=FAINT, linewidth=0, label="90% prediction interval")
    axes.plot(ends, ends, ":", color=GREY, linewidth=1)
    size = 4.5 if len(rows) < 300 else 2.5
    axes.plot(predicted[rows], y[rows], "o", color=CLASS_COLOURS[0], ms=size, mew=0, alpha=0.75)
    axes.set(xlabel=f"predicted {shorten(target)}", ylabel=f"true {shorten(target)}")
    axes.set(xlim=ends, ylim=ends)
    axes.legend(loc="upper left")
    figure.suptitle("Predictions for held-out samples")
    return figure, pd.DataFrame({"predicted": predicted[rows], "observed": y[rows]})
