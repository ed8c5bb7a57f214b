"""The held-out risk groups' survival over time, and the calibration at the horizon."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from featsieve.data.labels import Labels
from featsieve.data.problem import Ints
from featsieve.outcomes.survival.curves import kaplan_meier
from featsieve.outcomes.survival.findings import RISK_GROUPS
from featsieve.report.figures.classification import CLASS_COLOURS
from featsieve.report.style import GREY, new_figure

GROUP_COLOURS = [CLASS_COLOURS[0], "#6B6B6B", CLASS_COLOURS[1]]
MOST_CENSORING_MARKS = 300


def draw_kaplan_meier(y: Labels, groups: Ints, horizon: float) -> tuple[Figure, pd.DataFrame]:
    """A curve for each risk group, over a table of the numbers at risk."""
    end, present = y["time"].max(), np.unique(groups).tolist()
    ticks = [
        time for time in MaxNLocator(6, steps=[1, 2, 5, 10]).tick_values(0, end) if time <= end
    ]
    figure = new_figure(6.5, 4.6)
    axes, below = figure.subplots(2, sharex=True, height_ratios=[5, 1])
    parts = []
    for line, group in enumerate(present):
        own, name, colour = y[groups == group], RISK_GROUPS[group], GROUP_COLOURS[group]
        curve, label = kaplan_meier(own), f"{name} risk: {own['event'].sum():,} events"
        steps = np.append(0, curve.times), np.append(1, curve.survival)
        axes.step(*steps, where="post", color=colour, label=label)
        if len(censored := own["time"][~own["event"]]) <= MOST_CENSORING_MARKS:
            axes.plot(censored, curve.at(censored), "|", color=colour, markersize=6)
        for time in ticks:
            count = f"{np.sum(own['time'] >= time):,}"
            below.text(time, line, count, color=colour, ha="center", va="center")
        parts.append(pd.DataFrame({"risk_group": name, **curve._asdict()}))
    axes.axvline(horizon, color=GREY, linestyle=":", linewidth=1)
    axes.set(xlabel="time", ylabel="survival", ylim=(-0.02, 1.02), xticks=ticks)
    axes.set_xlim(-0.04 * end, 1.03 * end)
    axes.tick_params(labelbottom=True)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(loc="outside upper center", ncols=3, title="Risk groups of held-out samples")
    below.set_yticks(range(len(present)), [RISK_GROUPS[group] for group in present])
    below.set_ylim(len(present) - 0.5, -0.5)
    below.set_title("number at risk", loc="left", pad=2)
    below.tick_params(length=0, labelbottom=False)
    below.spines[:].set_visible(False)
    return figure, pd.concat(parts).rename(columns={"times": "time"})


def draw_horizon_calibration(summary: dict[str, Any]) -> tuple[Figure, pd.DataFrame]:
    """From estimate.json. A bin in which no one was followed so long has no point."""
    rows = [
        (each["n"], each["predicted"], *each["observed"].values())
        for each in summary["at_horizon"]["calibration"]
    ]
    table = pd.DataFrame(rows, columns=["samples", "predicted", "observed", "low", "high"])
    shown, colour = table.astype(float).dropna(), CLASS_COLOURS[0]
    figure = new_figure(4, 3.7)
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], ":", color=GREY, linewidth=1)
    axes.vlines(shown["predicted"], shown["low"], shown["high"], colour, linewidth=1)
    axes.plot(shown["predicted"], shown["observed"], "o-", color=colour)
    axes.set(xlabel="predicted survival", ylabel="observed survival (Kaplan-Meier)")
    axes.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
    figure.suptitle(f"Calibration at time {summary['horizon']:g}")
    return figure, table
