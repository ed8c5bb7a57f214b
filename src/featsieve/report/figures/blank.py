"""What stands in a figure's files when the study gives it nothing to draw."""

from matplotlib.figure import Figure

from featsieve.report.style import new_figure


def blank_figure(reason: str) -> Figure:
    figure = new_figure(5, 0.8)
    figure.text(0.5, 0.5, reason, ha="center", va="center")
    return figure
