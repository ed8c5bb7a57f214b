"""panel.tsv: what a reader wants to know about each of the panel's features.

References
----------
Hedges (1981). Distribution theory for Glass's estimator of effect size and related estimators.
Journal of Educational Statistics.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from featsieve.data.dataset import Dataset
from featsieve.data.preprocessing import Preprocessing
from featsieve.data.problem import Batch, Bools, Floats, Ints, Problem
from featsieve.outcomes.classes.metrics import weighted_auc
from featsieve.panel.conclusion import Conclusion
from featsieve.runtime.methods import Method
from featsieve.runtime.threads import blocks
from featsieve.selection.engine import rank

N_SUBSTITUTES = 3
LEAST_CORRELATION = 0.5
BLOCK_CELLS = 1 << 20


class Effect(NamedTuple):
    """How a feature differs between one class and the rest."""

    direction: str
    effect_size: float
    auc: float


def panel_table(conclusion: Conclusion, rankers: dict[str, Method]) -> pd.DataFrame:
    """A row for each feature of the panel, best first; no rows if there is no panel."""
    dataset, columns, folds = conclusion.design.dataset, conclusion.columns, conclusion.folds
    all_samples = Batch(dataset.problem, [folds.training_sets()[folds.all_samples_place]])
    effects = [effect(dataset, column) for column in columns]
    fold_panels = conclusion.nested.columns
    facts = {
        **{name: [getattr(each, name) for each in effects] for name in Effect._fields},
        "fold_share": [(fold_panels == column).any(axis=-1).mean() for column in columns],
        **{f"rank_{name}": _ranks(each, all_samples, columns) for name, each in rankers.items()},
        "substitutes": substitutes(dataset, columns),
    }
    table: dict[str, list] = {
        "rank": list(range(1, len(columns) + 1)),
        "feature": [dataset.feature_names[column] for column in columns],
    }
    for name, texts in dataset.annotation.items():
        heading = f"annotation_{name}" if name in table | facts else name
        table[heading] = [texts[column] for column in columns]
    return pd.DataFrame(table | facts)


def effect(dataset: Dataset, column: int) -> Effect:
    """The clearest contrast of a class with the rest; of two classes, the second with the first."""
    is_known = ~np.isnan(dataset.X[:, column])
    values, y = dataset.X[is_known, column].astype(float), dataset.y[is_known]
    if len(np.unique(y)) < 2 or np.ptp(values) == 0:
        return Effect("none", 0.0, 0.5)
    present = np.unique(y)
    measures = {"": values}
    words = ("lower", "higher")
    if column in dataset.levels:
        levels = np.unique(values).astype(int)
        measures = {dataset.levels[column][level]: 1.0 * (values == level) for level in levels}
        words = ("rarer", "commoner")
    contrasts = [(name, c) for name in measures for c in present[len(present) == 2 :]]
    correlations = np.array([np.corrcoef(measures[n], y == c)[0, 1] for n, c in contrasts])
    # Of two levels that mirror each other, name the commoner.
    best = np.lexsort((correlations, np.abs(correlations).round(12)))[-1]
    (name, label), is_up = contrasts[best], bool(correlations[best] > 0)
    measure, is_member = measures[name], y == label
    toward_class = measure if is_up else -measure
    auc = weighted_auc(np.c_[-toward_class, toward_class], is_member.astype(int))
    subject = f"level {name} " if column in dataset.levels else ""
    where = dataset.classes[label]
    direction = f"{subject}{words[is_up]} in {where if where[:1].isalpha() else f'class {where}'}"
    return Effect(direction, _hedges_g(measure, is_member), float(auc))


def substitutes(dataset: Dataset, columns: list[int]) -> list[str]:
    """For each column, the features outside the panel that correlate with it most."""
    if not columns:
        return []
    problem, names = dataset.problem, dataset.feature_names
    panel, owners = _standardised(problem, np.array(columns))
    closest: list[dict[str, float]] = [{} for _ in columns]
    others = np.setdiff1d(np.arange(problem.n_features), columns)
    for part in blocks(len(others), max(1, BLOCK_CELLS // len(panel))):
        block, sources = _standardised(problem, others[part])
        correlations = (panel.T @ block / len(panel)).round(9)
        for owner, row in zip(owners, correlations, strict=True):
            found = closest[owner]
            least = max(LEAST_CORRELATION, np.sort(np.abs(row))[-N_SUBSTITUTES:][0])
            for place in np.flatnonzero(np.abs(row) >= least):
                name = names[others[part][sources[place]]]
                found[name] = max(found.get(name, 0.0), row[place], key=abs)
    return [_strongest_in_words(found) for found in closest]


def _strongest_in_words(correlations: dict[str, float]) -> str:
    names = sorted(correlations, key=lambda name: (-abs(correlations[name]), name))
    return "; ".join(f"{name} ({correlations[name]:.2f})" for name in names[:N_SUBSTITUTES])


def _standardised(problem: Problem, columns: Ints) -> tuple[Floats, Ints]:
    """The columns as the model sees them, and for each the place in `columns` that it is from."""
    values = problem.values(np.arange(len(problem.X)), columns)
    preprocessing = Preprocessing.fit(values, problem.n_levels[columns])
    return preprocessing.transform(values), preprocessing.feature_of_column


def _hedges_g(values: Floats, is_member: Bools) -> float:
    """NaN if nothing varies within the two sides."""
    inside, outside = values[is_member], values[~is_member]
    if np.ptp(inside) == np.ptp(outside) == 0:
        return np.nan
    freedom = len(values) - 2
    deviation = np.sqrt((len(inside) * inside.var() + len(outside) * outside.var()) / freedom)
    return float((inside.mean() - outside.mean()) / deviation * (1 - 3 / (4 * freedom - 1)))


def _ranks(ranker: Method, all_samples: Batch, columns: list[int]) -> list[int]:
    if not columns:
        return []
    (order,) = rank(ranker, all_samples, all_samples.problem.n_features).order
    return (np.argsort(order)[columns] + 1).tolist()
