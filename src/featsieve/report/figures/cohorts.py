"""Each cohort's result when it was left out, as a forest plot."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from featsieve.data.display import short_names
from featsieve.panel.words import metric_of
from featsieve.report.figures.blank import blank_figure
from featsieve.report.figures.classification import CLASS_COLOURS
from featsieve.report.style import GREY, INK, new_figure


def draw_forest(summary: dict[str, Any]) -> tuple[Figure, pd.DataFrame]:
    if not (cohorts := summary["cohorts"]):
        return blank_figure("There are fewer than three cohorts."), pd.DataFrame({"name": []})
    totals = {"a new cohort": "new_cohort", "new samples from these cohorts": "these_cohorts"}
    table = pd.DataFrame([*cohorts["each"], *({"name": x} | cohorts[totals[x]] for x in totals)])
    names = short_names([each["name"] for each in cohorts["each"]], 28)
    labels = [f"{x} (n = {y['n_samples']:,})" for x, y in zip(names, cohorts["each"], strict=True)]
    places = np.arange(len(table)) + 0.5 * (table.index >= len(labels))
    figure = new_figure(7, 1.1 + 0.3 * len(table))
    axes, chance = figure.subplots(), 0 if summary["outcome"] == "continuous" else 0.5
    for place, row in zip(places, table.to_dict("records"), strict=True):
        colour, marker = (INK, "s") if place < len(labels) else (CLASS_COLOURS[1], "D")
        axes.plot([row["low"], row["high"]], [place, place], color=colour, linewidth=1.4)
        axes.plot(row["estimate"], place, marker, color=colour, markersize=6)
        text = "{estimate:.2f} ({low:.2f} to {high:.2f})".format(**row)
        _beside(axes, place, text)
    axes.axvline(chance, color=GREY, linestyle=":", linewidth=1)
    axes.set_yticks(places, [*labels, *totals])
    axes.set(
        xlim=(max(min(table["low"].min(), chance) - 0.05, -1), 1), ylim=(places[-1] + 0.6, -0.6)
    )
    axes.set(xlabel=f"{metric_of(summary)} (95% interval)")
    figure.suptitle("Each cohort, predicted by a panel from the others")
    return figure, table


def _beside(axes: Axes, place: float, text: str) -> None:
    style: dict[str, Any] = {"xycoords": ("axes fraction", "data"), "textcoords": "offset points"}
    axes.annotate(text, (1, place), (8, 0), va="center", fontsize=9, **style)
