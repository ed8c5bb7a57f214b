"""Counts, proportions, intensities or logs? Told from a sample of the values, without labels."""

import numpy as np

from featsieve.data.problem import Floats, Ints
from featsieve.data.scales.amounts import Amounts
from featsieve.data.scales.scale import LAST_CYCLE, Scale

# Fewer features than this are a table of mixed units, which has no one scale.
FEWEST_FEATURES = 50
FEWEST_COUNTED_FEATURES = 20
HIGHEST_LOG = 32
SAMPLED_COLUMNS = 256
SAMPLED_ROWS = 128
LEAST_SPAN = 20
USUAL_CYCLES = (16, 38)
LONG_TAIL = 2.0  # as skewness


def spaced(items: Ints, most: int) -> Ints:
    return items[:: -(-len(items) // most) or 1]


def numeric_columns(amounts: Amounts, columns: Ints, most: int) -> Ints:
    """At most so many, spread evenly; by name if possible, so that column order has no say."""
    numeric = columns[amounts.problem.n_levels[columns] == 0]
    return np.sort(spaced(amounts.problem.by_name(numeric), most))


def scale_of(amounts: Amounts, rows: Ints, columns: Ints, kind: str = "auto") -> Scale:
    """The scale that suits those rows and columns, as yet without a reference."""
    sampled = numeric_columns(amounts, columns, SAMPLED_COLUMNS)
    values = amounts.read(spaced(rows, SAMPLED_ROWS), sampled)
    positive = np.sort(values[values > 0])
    if kind == "auto":
        kind = "counts" if amounts.transform == "log_cpm" else "values"
        if amounts.has_undetected and could_be_cycles(values):
            kind = "ct"
        if kind == "values" and len(positive):
            kind = _kind(values, positive, _has_even_totals(amounts, rows, columns))
        if amounts.transform == "log2" and kind in ("values", "logs"):
            kind = "intensities"
    offset = None
    if kind == "counts" or (kind == "intensities" and amounts.transform == "log2"):
        offset = 1.0
    elif kind in ("intensities", "proportions"):
        offset = _noise_level(values)
    are_low = kind == "ct" or (kind != "counts" and _gaps_are_low(Scale(kind, offset), values))
    return Scale(
        kind, offset, gaps_are_low=are_low or (amounts.gaps_were_zeros and kind != "values")
    )


def could_be_cycles(values: Floats) -> bool:
    known = values[~np.isnan(values)]
    if not len(known) or known.min() < 3 or known.max() > 1.25 * LAST_CYCLE:
        return False
    return bool(USUAL_CYCLES[0] < np.median(known) < USUAL_CYCLES[1])


def _kind(values: Floats, positive: Floats, has_even_totals: bool) -> str:
    n_features, highest = values.shape[1], positive[-1]
    if n_features < FEWEST_COUNTED_FEATURES:
        return "values"
    if (values < 0).any():
        is_small = n_features >= FEWEST_FEATURES and np.nanmax(np.abs(values)) <= HIGHEST_LOG
        return "logs" if is_small and _have_own_levels(values) else "values"
    # One column of ages does not make a questionnaire's codes into counts.
    is_large = np.mean((values > HIGHEST_LOG).any(axis=0)) >= 0.1
    is_whole = np.mean(positive == np.floor(positive)) > 0.99
    deviations = positive / highest - np.mean(positive / highest)
    is_skewed = np.mean(deviations * deviations * deviations) > LONG_TAIL * deviations.std() ** 3
    is_skewed &= highest > LEAST_SPAN * positive[0]  # logs can have a long tail too
    # Whole numbers that pile up on a floor above 0 are intensities that were cut off there.
    has_floor = positive[0] > 1 and positive[0] == positive[len(positive) // 20]
    if is_whole and is_large and is_skewed and not has_floor:
        return "counts"
    if n_features < FEWEST_FEATURES or (is_whole and not is_large):
        return "values"
    if is_skewed and (highest <= 1 or has_even_totals):
        return "proportions"
    if is_large and is_skewed and positive[0] <= 2 and (values == 0).any():
        return "counts"  # estimated ones, as salmon and RSEM give
    return "intensities" if is_large or is_skewed else "logs" if highest > 1 else "values"


def _have_own_levels(values: Floats) -> bool:
    """Log abundances differ more between features than between samples. Centred values do not."""
    values = values[:, ~np.isnan(values).all(axis=0)]
    return bool(np.nanmean(values, axis=0).var() > np.nanvar(values, axis=0).mean())


def _noise_level(values: Floats) -> float:
    """What to add before the log, so that zeros and the noise near them do not stand out.

    It is a low value; but the more are lost at the limit of detection, the more others are noise.
    """
    known = np.maximum(values[~np.isnan(values)], 0)
    above = np.sort(known[known > known.min(initial=np.inf)])
    if not len(above):
        return 1.0
    share = np.clip(1 - len(above) / len(known), 0.1, 0.75)
    return 2.0 ** round(np.log2(above[int(len(above) * share)]))


def _has_even_totals(amounts: Amounts, rows: Ints, columns: Ints) -> bool:
    totals = np.nansum(amounts.read(spaced(rows, 6), columns), axis=1)
    return bool(np.ptp(totals) < 0.02 * totals.max())


def _gaps_are_low(scale: Scale, values: Floats) -> bool:
    """Non-detects fall in the features whose other values are low too. Random gaps do not."""
    is_gap = np.isnan(values)
    if not is_gap.any() or values.shape[1] < FEWEST_COUNTED_FEATURES:
        return False
    logs = scale.detected_logs(values)
    is_seen = ~np.isnan(logs).all(axis=0)
    if is_seen.sum() < FEWEST_COUNTED_FEATURES:
        return False
    levels, gaps = np.nanmean(logs[:, is_seen], axis=0), is_gap[:, is_seen].mean(axis=0)
    if not np.ptp(gaps) or not np.ptp(levels):
        return False
    correlation = np.corrcoef(np.searchsorted(np.sort(levels), levels), np.sqrt(gaps))[0, 1]
    return bool(correlation < -max(0.25, 3 / np.sqrt(len(levels))))
