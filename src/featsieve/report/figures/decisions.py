"""Can the held-out probabilities be taken at face value, and would acting on them help?"""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from featsieve.data.problem import Floats, Ints
from featsieve.outcomes.classes.thresholds import at_prevalence, net_benefit
from featsieve.outcomes.intervals import share_interval
from featsieve.report.figures.blank import blank_figure
from featsieve.report.figures.classification import CLASS_COLOURS
from featsieve.report.style import GREY, INK, new_figure, shorten

SAMPLES_PER_BIN = 15
MOST_BINS = 10


def draw_calibration(
    scores: Floats, y: Ints, classes: list[str], positive: int | None
) -> tuple[Figure, pd.DataFrame]:
    """Bins of equal size, for the positive class or else for each sample's likeliest one."""
    events = scores.argmax(axis=-1) if positive is None else np.full(scores.shape[:2], positive)
    risks = np.take_along_axis(scores, events[..., None], axis=-1).ravel()
    happened, rows = (events == y).ravel(), []
    for own in np.array_split(np.argsort(risks), np.clip(len(y) // SAMPLES_PER_BIN, 2, MOST_BINS)):
        size = len(own) / len(scores)
        rows.append((size, risks[own].mean(), *share_interval(happened[own].mean(), size, size)))
    table = pd.DataFrame(rows, columns=["samples", "predicted", "observed", "low", "high"])
    figure = new_figure(4, 3.7)
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], ":", color=GREY, linewidth=1)
    axes.vlines(table["predicted"], table["low"], table["high"], CLASS_COLOURS[0], linewidth=1)
    axes.plot(table["predicted"], table["observed"], "o-", color=CLASS_COLOURS[0])
    event = "the likeliest class" if positive is None else shorten(classes[positive])
    axes.set(xlabel=f"predicted probability of {event}", ylabel="observed share")
    axes.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
    figure.suptitle("Calibration on held-out samples")
    return figure, table


def draw_decision_curve(
    models: dict[str, Floats], y: Ints, positive: int | None, prevalence: float | None
) -> tuple[Figure, pd.DataFrame]:
    """`models` has each one's held-out probabilities, by what to call it."""
    if positive is None or prevalence is None:
        return blank_figure("A decision curve takes two classes."), pd.DataFrame(
            columns=["threshold"]
        )
    is_case, share = y == positive, np.mean(y == positive)
    cuts = np.arange(1, 100) / 100 * (1 if prevalence > 0.1 else 10 * prevalence)
    curves = {}
    for name, scores in models.items():
        risks = at_prevalence(scores[..., positive].ravel(), share, prevalence)
        curves[name] = net_benefit(risks, np.tile(is_case, len(scores)), cuts, prevalence)
    curves["treat all"] = net_benefit(np.ones(len(y)), is_case, cuts, prevalence)
    curves["treat none"] = np.zeros(len(cuts))
    figure = new_figure(4, 3.7)
    axes = figure.subplots()
    colours = [*CLASS_COLOURS[: len(models)], GREY, INK]
    for (name, curve), colour in zip(curves.items(), colours, strict=True):
        axes.plot(cuts, curve, color=colour, linewidth=1.6 if name in models else 0.9, label=name)
    axes.legend(loc="upper right")
    axes.set(xlabel="risk at which one would act", ylabel="net benefit", xlim=(0, cuts[-1] / 0.99))
    axes.set_ylim(-0.1 * prevalence, 1.3 * prevalence)
    figure.suptitle(f"Decision curve at a prevalence of {100 * prevalence:.3g}%")
    return figure, pd.DataFrame({"threshold": cuts, **curves})
