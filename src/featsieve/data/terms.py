"""A term of a linear model: a curve from one variable's value to a number."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from featsieve.data.problem import Floats

MOST_KNOTS = 12
# A straight term goes on beyond its training range by this share of it, and is then level.
REACH = 0.5
_KNOT_SHARES = np.linspace(0, 1, MOST_KNOTS)


class Term(NamedTuple):
    """Straight between its knots, and level beyond the ends, so that no outlier can rule a score.

    Examples
    --------
    >>> term = Term(0, knots=np.array([1.0, 3]), heights=np.array([-1.0, 1]), missing=0.25)
    >>> term_values([term], np.array([[1.5], [900], [np.nan]])).ravel().tolist()
    [-0.5, 1.0, 0.25]
    """

    variable: int
    """Its column of the values. A nominal variable's values are its levels' numbers."""
    knots: Floats
    heights: Floats
    missing: float = 0.0
    slope: float = 0.0
    """This times the value is added."""


def term_values(terms: Sequence[Term], values: Floats) -> Floats:
    """Samples by terms."""
    result = np.empty((len(terms), len(values)))
    for line, (variable, knots, heights, missing, slope) in zip(result, terms, strict=True):
        own = values[:, variable]
        line[:] = np.where(np.isnan(own), missing, np.interp(own, knots, heights) + slope * own)
    return result.T


def extended(term: Term) -> Term:
    """A straight term, carried on beyond each end by `REACH` times its length."""
    ends = np.array([[1 + REACH, -REACH], [-REACH, 1 + REACH]])
    if len(term.knots) < 2:
        return term
    return term._replace(knots=ends @ term.knots[[0, -1]], heights=ends @ term.heights[[0, -1]])


def traced(variable: int, values: Floats, heights: Floats, n_levels: int, is_low: bool) -> Term:
    """The term that has those heights at those values. With `is_low`, a gap is the least value."""
    is_gap = np.isnan(values)
    knots, firsts = np.unique(values[~is_gap], return_index=True)
    known = heights[~is_gap][firsts].astype(np.float64)
    lowest = known[0] if is_low and len(known) and not n_levels else 0.0
    missing = float(heights[is_gap.argmax()] if is_gap.any() else lowest)
    if n_levels or not len(knots):
        by_level = np.full(max(n_levels, 1), missing)
        by_level[knots.astype(np.int64)] = known
        return Term(variable, np.arange(len(by_level), dtype=np.float64), by_level, missing)
    if len(knots) > MOST_KNOTS:
        places = np.rint(_KNOT_SHARES * (len(knots) - 1)).astype(np.int64)
        knots, known = knots[places], known[places]
    return Term(variable, knots, known, missing)
