"""How one feature goes with an amount, or with log-rank scores."""

from typing import NamedTuple

import numpy as np

from featsieve.data.problem import Bools, Floats


class Trend(NamedTuple):
    words: str
    """Such as "rises" or "level AA rarer", as the amount grows."""
    correlation: float
    measure: Floats
    """The values, or 1 for that level or for having a value."""
    rows: Bools
    """The samples that have it."""


def clearest_trend(values: Floats, levels: list[str] | None, amounts: Floats) -> Trend | None:
    """In the values, in one level, or in whether there is a value at all. None if nothing varies.

    Examples
    --------
    >>> clearest_trend(np.array([3.0, 2, 1]), None, np.array([1.0, 2, 4])).words
    'falls'
    """
    is_known, everyone = ~np.isnan(values), np.ones(len(values), dtype=bool)
    measures = [(("falls", "rises"), values[is_known], is_known)]
    if levels is not None:
        measures = [
            ((f"level {name} rarer", f"level {name} commoner"), values[is_known] == code, is_known)
            for code, name in enumerate(levels)
        ]
    measures.append((("detected less", "detected more"), is_known, everyone))
    trends = []
    for words, measure, rows in measures:
        if len(measure) and np.ptp(1.0 * measure) and np.ptp(amounts[rows]):
            correlation = float(np.corrcoef(measure, amounts[rows])[0, 1])
            trends.append(Trend(words[correlation > 0], correlation, 1.0 * measure, rows))
    # Of two levels that mirror each other, name the commoner.
    return max(
        trends,
        key=lambda x: (round(x.correlation**2 * len(x.measure), 9), x.correlation),
        default=None,
    )


def correlations(means: Floats, deviations: Floats) -> Floats:
    """From each feature's means at the two poles, and its deviation about the line between them."""
    steps = (means[:, 1] - means[:, 0]) / 2 / deviations
    return steps / np.sqrt(1 + steps**2)
