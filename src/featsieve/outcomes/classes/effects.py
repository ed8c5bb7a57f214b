"""How one feature differs between the classes.

References
----------
Hedges (1981). Distribution theory for Glass's estimator of effect size and related estimators.
Journal of Educational Statistics.
"""

from typing import NamedTuple

import numpy as np

from featsieve.data.problem import Bools, Floats, Ints
from featsieve.outcomes.classes.metrics import weighted_auc


class Effect(NamedTuple):
    """How a feature differs between one class and the rest."""

    direction: str
    effect_size: float
    auc: float


def effect(
    values: Floats, levels: list[str] | None, y: Ints, classes: list[str], case: int | None
) -> Effect:
    """The clearest contrast of a class with the rest; or of the `case` class, if there is one.

    That may be in whether the feature has a value at all.
    """
    is_known = ~np.isnan(values)
    words = ("lower", "higher") if levels is None else ("rarer", "commoner")
    own = _contrast(values[is_known], levels, y[is_known], classes, case, words)
    seen = _contrast(1.0 * is_known, None, y, classes, case, ("detected less", "detected more"))
    return max(own, seen, key=lambda each: each.auc)


def _contrast(
    values: Floats,
    levels: list[str] | None,
    y: Ints,
    classes: list[str],
    case: int | None,
    words: tuple[str, str],
) -> Effect:
    if len(np.unique(y)) < 2 or np.ptp(values) == 0:
        return Effect("none", 0.0, 0.5)
    labels = np.unique(y).tolist() if case is None else [case]
    measures = {"": values}
    if levels is not None:
        measures = {levels[code]: 1.0 * (values == code) for code in np.unique(values).astype(int)}
    contrasts = [(name, c) for name in measures for c in labels]
    correlations = np.array([np.corrcoef(measures[n], y == c)[0, 1] for n, c in contrasts])
    # Of two levels that mirror each other, name the commoner.
    best = np.lexsort((correlations, np.abs(correlations).round(12)))[-1]
    (name, label), is_up = contrasts[best], bool(correlations[best] > 0)
    measure, is_member = measures[name], y == label
    toward_class = measure if is_up else -measure
    auc = weighted_auc(np.c_[-toward_class, toward_class], is_member.astype(int))
    subject = f"level {name} " if levels is not None else ""
    where = classes[label]
    direction = f"{subject}{words[is_up]} in {where if where[:1].isalpha() else f'class {where}'}"
    return Effect(direction, _hedges_g(measure, is_member), float(auc))


def _hedges_g(values: Floats, is_member: Bools) -> float:
    """NaN if nothing varies within the two sides."""
    inside, outside = values[is_member], values[~is_member]
    if np.ptp(inside) == np.ptp(outside) == 0:
        return np.nan
    freedom = len(values) - 2
    deviation = np.sqrt((len(inside) * inside.var() + len(outside) * outside.var()) / freedom)
    return float((inside.mean() - outside.mean()) / deviation * (1 - 3 / (4 * freedom - 1)))
