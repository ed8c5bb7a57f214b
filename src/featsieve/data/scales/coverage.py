"""Gaps that go with the outcome in most features at once, as when one class was measured worse."""

from dataclasses import replace

import numpy as np

from featsieve.data.association import follows_outcome
from featsieve.data.problem import Floats, Ints
from featsieve.data.scales.amounts import Amounts
from featsieve.data.scales.kinds import FEWEST_FEATURES, numeric_columns, spaced
from featsieve.data.scales.scale import Scale

MOST_COLUMNS, MOST_ROWS = 1000, 1000
LEAST_DIFFERENCE = 0.02  # in the share of gaps
# Markers that one class lacks are no fault of its samples. It takes this share of all features.
LEAST_AFFECTED = 0.25


def evenly_patchy(
    amounts: Amounts, scale: Scale, rows: Ints, columns: Ints, memberships: Floats, seed: int
) -> Amounts:
    """If need be, the rows lose values until they have about as many gaps as the worst class.

    They lose their lowest ones if that is what gaps are, and else any.
    """
    places = spaced(np.arange(len(rows)), MOST_ROWS)
    if not np.isnan(amounts.problem.X[spaced(rows, 16)]).any():
        return amounts
    is_gap = np.isnan(amounts.read(rows[places], numeric_columns(amounts, columns, MOST_COLUMNS)))
    if is_gap.shape[1] < FEWEST_FEATURES:
        return amounts
    expected = follows_outcome(is_gap.mean(axis=1), memberships[places])
    if expected is None or np.ptp(expected) < LEAST_DIFFERENCE:
        return amounts
    leanings = np.sign((expected @ is_gap).round(9))
    if leanings.mean() < LEAST_AFFECTED:
        return amounts
    by_pole = np.linalg.lstsq(memberships[places], is_gap.mean(axis=1))[0]
    usual = (memberships @ by_pole).clip(0, 1)
    numeric, rng = columns[amounts.problem.n_levels[columns] == 0], np.random.default_rng(seed)
    X = amounts.problem.X.copy()
    for row, shortfall in zip(rows.tolist(), usual.max() - usual, strict=True):
        known = numeric[~np.isnan(X[row, numeric])]
        order = X[row, known] * (-1 if scale.kind == "ct" else 1)
        order = order if scale.gaps_are_low else rng.random(len(known))
        X[row, known[np.argsort(order)[: round(shortfall * len(numeric))]]] = np.nan
    return replace(amounts, problem=replace(amounts.problem, X=X), were_blanked=True)
