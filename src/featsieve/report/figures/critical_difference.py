"""The critical-difference diagram.

Demsar (2006), Statistical comparisons of classifiers over multiple data sets, JMLR 7.
"""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from featsieve.data.problem import Floats
from featsieve.report.style import INK, Look, new_figure, shorten

BAR_STEP = 0.45  # heights are in lines of text, downward from the axis


def indistinguishable_runs(mean_ranks: Floats, least_gap: float) -> list[tuple[int, int]]:
    """The first and last place of each longest run of ascending ranks within the gap.

    Examples
    --------
    >>> indistinguishable_runs(np.array([1.0, 1.5, 2.2, 4.0]), least_gap=1.0)
    [(0, 1), (1, 2)]
    """
    runs: list[tuple[int, int]] = []
    for first, rank in enumerate(mean_ranks):
        last = int(np.count_nonzero(mean_ranks - rank < least_gap)) - 1
        if last > (runs[-1][1] if runs else 0) and last > first:
            runs.append((first, last))
    return runs


def draw_critical_difference(
    ranks: pd.DataFrame, looks: dict[str, Look]
) -> tuple[Figure, pd.DataFrame]:
    """Draw the `ranks` that `friedman` gives, with a bar over each group that does not differ."""
    mean_ranks = ranks["mean_rank"].to_numpy(dtype=float)
    runs = indistinguishable_runs(mean_ranks, ranks["critical_difference"].max())
    first_line = 1 + BAR_STEP * len(runs)
    depth = first_line + (len(ranks) + 1) // 2
    figure = new_figure(8.5, 1.3 + 0.24 * depth)
    axes = figure.subplots()
    n_ranks = max(len(ranks), 2)
    axes.set(xlim=(0.8, n_ranks + 0.2), ylim=(depth, 0), yticks=[])
    axes.set_xticks(range(1, n_ranks + 1, 1 + n_ranks // 25))
    axes.set_title("mean in-fold rank; 1 is best")
    axes.xaxis.tick_top()
    axes.spines[["left", "bottom"]].set_visible(False)
    axes.spines["top"].set_visible(True)

    _draw_selectors(axes, ranks, looks, first_line)
    for level, (first, last) in enumerate(runs):
        height = [0.6 + BAR_STEP * level] * 2
        axes.plot(mean_ranks[[first, last]], height, color=INK, linewidth=3, solid_capstyle="round")
    figure.suptitle("Selectors across datasets")
    figure.supxlabel(_caption(ranks), fontsize=8)
    return figure, ranks


def _draw_selectors(
    axes: Axes, ranks: pd.DataFrame, looks: dict[str, Look], first_line: float
) -> None:
    """The better half is named on the left, and the rest on the right."""
    left, right = axes.get_xlim()
    for place, (name, rank) in enumerate(zip(ranks["selector"], ranks["mean_rank"], strict=True)):
        on_left = place < len(ranks) / 2
        height = first_line + (place if on_left else len(ranks) - 1 - place)
        edge = left if on_left else right
        path = [rank, rank, edge], [0, height, height]
        axes.plot(*path, markevery=[2], linewidth=1, clip_on=False, **looks[name]._asdict())
        axes.annotate(
            f"{shorten(name)} ({rank:.1f})",
            (edge, height),
            (-7 if on_left else 7, 0),
            textcoords="offset points",
            ha="right" if on_left else "left",
            va="center",
        )


def _caption(ranks: pd.DataFrame) -> str:
    if ranks["p"].isna().all():
        return "No test: it takes two selectors on two datasets."
    test = ranks.iloc[0]
    return (
        f"Friedman's test on {test['n_datasets']} datasets: p = {test['p']:.2g}. A black bar joins "
        f"selectors that Nemenyi's test at 5% cannot tell apart:\n"
        f"their mean ranks differ by less than the critical difference, "
        f"{test['critical_difference']:.2f}."
    )
