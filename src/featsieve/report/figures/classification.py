"""The ROC curves and the confusion matrix of the panel's nested, held-out predictions."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from featsieve.data.problem import Bools, Floats, Ints
from featsieve.report.figures.square import draw_square
from featsieve.report.style import GREY, new_figure, shorten

# Okabe and Ito's colours, so that a class is not taken for a selector.
CLASS_COLOURS = ["#0072B2", "#D55E00", "#009E73", "#E69F00", "#CC79A7", "#000000"]
CURVE_STYLES = [(colour, dashes) for dashes in ("-", "--", "-.") for colour in CLASS_COLOURS]


def roc_curve(scores: Floats, is_member: Bools) -> Floats:
    """The curve's corners, as rows of false and true positive rate.

    Examples
    --------
    >>> roc_curve(np.array([0.9, 0.8, 0.5, 0.5]), np.array([True, True, True, False])).round(2)
    array([[0.  , 0.  ],
           [0.  , 0.67],
           [1.  , 1.  ]])
    """
    _, places = np.unique(-scores, return_inverse=True)
    steps = np.c_[np.bincount(places, ~is_member), np.bincount(places, is_member)]
    turns = steps[:-1, 0] * steps[1:, 1] != steps[:-1, 1] * steps[1:, 0]
    corners = steps.cumsum(axis=0)[np.r_[turns, True]]
    return np.r_[[[0, 0]], corners / corners[-1]]


def draw_roc(
    scores: Floats, y: Ints, classes: list[str], positive: int | None = None
) -> tuple[Figure, pd.DataFrame]:
    """Each class against the rest, from all repeats' `scores` (repeat, sample, class) pooled.

    If a class is `positive`, only that is drawn; and of very many, the largest.
    """
    sizes = np.bincount(y)
    present = np.flatnonzero(sizes)
    labels = present[np.argsort(-sizes[present], stable=True)] if positive is None else [positive]
    curves = {
        label: roc_curve(scores[..., label].ravel(), np.tile(y == label, len(scores)))
        for label in labels
    }
    is_single = len(curves) == 1
    figure = new_figure(*((4, 3.7) if is_single else (7, 4.4)))
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], ":", color=GREY, linewidth=1)
    drawn = list(zip(curves, CURVE_STYLES, strict=False))
    lines = [axes.plot(*curves[label].T, dashes, color=c)[0] for label, (c, dashes) in drawn]
    names = [f"{shorten(classes[label])} (n = {sizes[label]})" for label, _ in drawn]
    place = {"loc": "lower right"} if is_single else {"loc": "upper left", "bbox_to_anchor": (1, 1)}
    axes.legend(lines, names, **place)
    axes.set(xlabel="false positive rate (1 - specificity)", ylabel="sensitivity")
    axes.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
    figure.suptitle("ROC on held-out samples")
    rows = [(classes[label], *corner) for label, curve in curves.items() for corner in curve]
    return figure, pd.DataFrame(rows, columns=["class", "false_positive_rate", "sensitivity"])


def draw_confusion(calls: Ints, y: Ints, classes: list[str]) -> tuple[Figure, pd.DataFrame]:
    """Samples by true and predicted class, as a mean over the repeats."""
    counts = np.zeros((len(classes), len(classes)))
    np.add.at(counts, (y, calls), 1)
    counts /= len(calls)
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    figure, axes = draw_square(classes, shares, counts)
    axes.set(xlabel="predicted class", ylabel="true class")
    figure.suptitle("Predictions for held-out samples")
    cells = pd.MultiIndex.from_product([classes, classes], names=["class", "predicted"])
    table = pd.DataFrame({"samples": counts.ravel(), "share": shares.ravel()}, cells)
    return figure, table.reset_index()
