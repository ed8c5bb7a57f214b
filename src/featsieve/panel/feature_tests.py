"""features.tsv: each feature's own link to the outcome, allowing for covariates, batches, patients.

Each is a linear model of the feature's values, as in limma but without its moderation.

References
----------
Benjamini and Hochberg (1995). Controlling the false discovery rate. Journal of the Royal
Statistical Society B.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from featsieve.data.dataset import Dataset
from featsieve.data.problem import Floats, Ints, TrainingSet
from featsieve.data.scales.learning import Scaled
from featsieve.panel.design import Design
from featsieve.panel.given import Given
from featsieve.panel.independent import IndependentRows
from featsieve.panel.table import named_features, with_low_gaps
from featsieve.runtime.threads import blocks, map_threads

SIGNIFICANT = 0.05
CELLS_PER_BLOCK = 1 << 19
_TINY = 1e-9


class Fitted(NamedTuple):
    """Each array has a row for each column of values."""

    squares: Floats
    """Of the residuals."""
    ranks: Floats
    coefficients: Floats


def feature_table(
    dataset: Dataset, design: Design, samples: TrainingSet, scaled: Scaled, panel: Ints
) -> pd.DataFrame:
    """A row for each feature, the lowest p first. One that cannot be tested has none."""
    from scipy.special import fdtrc

    memberships = design.outcome.memberships(samples.y)
    given = Given.of(design, samples.rows).values
    rows = IndependentRows.of(design, samples, scaled)
    null = rows.combined(np.hstack([np.ones((len(given), 1)), given]))
    full = np.hstack([null, rows.combined(memberships[:, 1:])])

    def test(columns: Ints) -> Floats:
        raw = scaled.plain_logs(samples.rows, columns)
        values, owners = _indicators(raw, design.problem.n_levels[columns], scaled)
        deviations = _deviations(values, memberships)
        values = rows.combined(values)
        without, fit = _least_squares(null, values), _least_squares(full, values)
        n_tested, n_left = fit.ranks - without.ranks, (~np.isnan(values)).sum(axis=0) - fit.ranks
        with np.errstate(divide="ignore", invalid="ignore"):
            ratio = np.maximum(without.squares - fit.squares, 0) / n_tested / (fit.squares / n_left)
        is_testable = (n_tested > 0) & (n_left > 0) & (without.squares > 0)
        p = np.where(is_testable, fdtrc(n_tested, n_left, ratio), np.nan)
        means = np.c_[np.zeros(len(p)), fit.coefficients[:, null.shape[1] :]]
        which, difference, effect = design.outcome.differences(means, deviations, samples.y)
        # A nominal feature goes by its best level, with Bonferroni's allowance for the others.
        order = np.lexsort((p, owners))
        best = order[np.searchsorted(owners[order], np.arange(len(columns)))]
        p = np.minimum(p[best] * np.bincount(owners), 1)
        facts = np.where(np.isnan(p), np.nan, [difference[best], effect[best], p])
        return np.vstack([which[best], facts, np.isnan(raw).mean(axis=0)])

    size = max(16, CELLS_PER_BLOCK // max(len(given), full.shape[1] ** 2))
    parts = [design.measured[part] for part in blocks(len(design.measured), size)]
    which, difference, effect, p, missing = np.hstack(map_threads(test, parts))
    is_numeric = design.problem.n_levels[design.measured] == 0
    facts = {
        **design.outcome.contrast_columns(which.astype(np.int64), samples.y),
        "effect_size": effect,
        "log_fold_change": np.where(is_numeric & scaled.scale.is_log, difference, np.nan),
        "p": p,
        "q": q_values(p),
        "missing_share": missing,
        "in_panel": np.isin(design.measured, panel),
    }
    table = pd.DataFrame(named_features(dataset, design.measured, facts), design.measured)
    return table.sort_values(["p", "feature"])


def q_values(p: Floats) -> Floats:
    """Benjamini and Hochberg's, over the p-values that are not NaN.

    Examples
    --------
    >>> q_values(np.array([0.01, np.nan, 0.04, 0.03])).round(2).tolist()
    [0.03, nan, 0.04, 0.04]
    """
    largest_first = np.argsort(p)[: np.count_nonzero(~np.isnan(p))][::-1]
    places, q = np.arange(len(largest_first), 0, -1), np.full(len(p), np.nan)
    q[largest_first] = np.minimum.accumulate(p[largest_first] * len(places) / places)
    return q


def _indicators(values: Floats, n_levels: Ints, scaled: Scaled) -> tuple[Floats, Ints]:
    """The values, then a 0/1 column for each further level; and each one's feature."""
    columns, owners = (
        [with_low_gaps(values, n_levels == 0, scaled).copy()],
        [np.arange(len(n_levels))],
    )
    for place in np.flatnonzero(n_levels > 2).tolist():
        own = values[:, [place]]
        levels = np.where(np.isnan(own), np.nan, own == np.arange(n_levels[place]))
        columns[0][:, place] = levels[:, 0]
        columns.append(levels[:, 1:])
        owners.append(np.full(n_levels[place] - 1, place))
    joined = np.hstack(columns)
    # From a value of its own, so that a constant is exactly 0.
    return joined - np.fmax.reduce(joined), np.concatenate(owners)


def _deviations(values: Floats, memberships: Floats) -> Floats:
    """Each column's deviation within classes, with Hedges' correction for its bias."""
    fit = _least_squares(memberships, values)
    freedom = (~np.isnan(values)).sum(axis=0) - fit.ranks
    with np.errstate(divide="ignore", invalid="ignore"):
        deviations = np.sqrt(fit.squares / freedom) / (1 - 3 / (4 * freedom - 1))
    return np.where(deviations > 0, deviations, np.nan)


def _least_squares(design: Floats, values: Floats) -> Fitted:
    """Each column of `values` on `design`, over the rows where it has a value."""
    is_known, width = ~np.isnan(values), design.shape[1]
    known = np.where(is_known, values, 0)
    patterns = is_known[:, :1] if is_known.all() else is_known
    pairs = (design[:, :, None] * design[:, None]).reshape(len(design), width**2)
    strengths, axes = np.linalg.eigh((patterns.T @ pairs).reshape(-1, width, width))
    is_real = strengths > _TINY * np.maximum(strengths[:, -1:], 1)
    inverses = (axes / np.where(is_real, strengths, np.inf)[:, None]) @ axes.mT
    coefficients = ((known.T @ design)[:, None] @ inverses)[:, 0]
    residuals = (known - design @ coefficients.T) * is_known
    squares = np.einsum("ij,ij->j", residuals, residuals)
    squares[squares < _TINY**2 * np.einsum("ij,ij->j", known, known)] = 0
    return Fitted(squares, np.broadcast_to(is_real.sum(axis=1), len(squares)), coefficients)
