"""How many features each pair of selectors has in common."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from featsieve.benchmark.grid import OWN_SIZE, split_by_k
from featsieve.report.figures.blank import blank_figure
from featsieve.report.figures.square import draw_square
from featsieve.report.style import shorten


def draw_agreement(selected: pd.DataFrame, dataset: str) -> tuple[Figure, pd.DataFrame]:
    """The lists of selected.tsv at the study's middle k. The table has every pair's count."""
    parts = split_by_k(selected)
    k = list(parts)[len(parts) // 2]
    lists = {name: set(rows["feature"]) for name, rows in parts[k].groupby("selector", sort=False)}
    pairs = [(k, a, b, len(lists[a] & lists[b])) for a in lists for b in lists]
    table = pd.DataFrame(pairs, columns=["k", "a", "b", "in_common"])
    if len(lists) < 2:
        return blank_figure("Agreement takes two selectors that chose something."), table
    counts = table["in_common"].to_numpy(float).reshape(len(lists), -1)
    shares = counts / np.minimum.outer(counts.diagonal(), counts.diagonal())
    figure, _ = draw_square(list(lists), shares, counts)
    size = "" if k == OWN_SIZE else f" at k = {k}"
    figure.suptitle(f"{shorten(dataset, 20)}: features in common{size}")
    return figure, table
