"""panel.tsv and assay.tsv: what a reader wants to know about each of the panel's features."""

from typing import Any

import numpy as np
import pandas as pd

from featsieve.data.dataset import Dataset
from featsieve.data.labels import Labels
from featsieve.data.problem import Batch, Bools, Floats, Ints, TrainingSet
from featsieve.data.scales.cohorts import centred
from featsieve.data.scales.learning import Scaled, without_depth
from featsieve.outcomes.classes.outcome import Classes
from featsieve.outcomes.outcome import Outcome
from featsieve.panel.substitutes import Substitutes
from featsieve.runtime.methods import Method
from featsieve.selection.engine import Ties, rank


def panel_table(
    dataset: Dataset,
    outcome: Outcome,
    scaled: Scaled,
    columns: Ints,
    fold_panels: Ints,
    ranks: dict[str, list[int]],
    tests: pd.DataFrame,
    stand_ins: Substitutes,
    cohorts: dict[str, Ints],
) -> pd.DataFrame:
    """A row for each feature of the panel, best first; no rows if there is no panel.

    `cohorts` has the rows of each that gets a column of its own.
    """
    values = centred(scaled, np.arange(len(dataset.y)), columns)
    filled = with_low_gaps(values, dataset.n_levels[columns] == 0, scaled)
    levels = [dataset.levels.get(column) for column in columns.tolist()]
    effects = [
        outcome.effect(own, names, dataset.y) for own, names in zip(filled.T, levels, strict=True)
    ]
    headings = outcome.effect(np.zeros(len(dataset.y)), None, dataset.y)
    facts: dict[str, Any] = {
        **{name: [each[name] for each in effects] for name in headings},
        **{name: tests.loc[columns, name].to_numpy() for name in ("log_fold_change", "p", "q")},
        **{
            f"effect_in_{name}": [
                _effect_within(outcome, own[rows], names, dataset.y[rows], tests.loc[column])
                for own, names, column in zip(filled.T, levels, columns, strict=True)
            ]
            for name, rows in cohorts.items()
            if len(cohorts) > 1
        },
        "missing_share": np.isnan(values).mean(axis=0),
        "fold_share": [(fold_panels == column).any(axis=-1).mean() for column in columns],
        **{f"rank_{name}": own for name, own in ranks.items()},
        "substitutes": [
            "; ".join(f"{dataset.display_names[x]} ({r:.2f})" for x, r in each.items())
            for each in stand_ins
        ],
    }
    table = {"rank": np.arange(1, len(columns) + 1)} | named_features(dataset, columns, facts)
    return pd.DataFrame(table)


def assay_table(
    dataset: Dataset, panel: pd.DataFrame, references: Ints, spares: Ints
) -> pd.DataFrame:
    """assay.tsv: what to measure. `spares` could replace any of the `references`."""
    others = "; ".join(dataset.display_names[column] for column in spares.tolist())
    facts = {"direction": ["steady"] * len(references), "substitutes": [others] * len(references)}
    steady = pd.DataFrame(named_features(dataset, references, facts))
    parts = {"panel": panel.reindex(columns=steady.columns), "reference": steady}
    return pd.concat(parts, names=["role"]).reset_index(level=0).reset_index(drop=True)


def _effect_within(
    outcome: Outcome, values: Floats, levels: list[str] | None, y: Labels, test: pd.Series
) -> float:
    """Of classes, the same one stands against the rest in every cohort: that of its `test`."""
    if isinstance(outcome, Classes):
        y = (y == outcome.classes.index(test["class"])).astype(np.int64)
        outcome = Classes(["the rest", "it"], "it")
    _, size, *_ = outcome.effect(values, levels, y).values()
    return size if len(np.unique(values)) > 1 else np.nan


def named_features(dataset: Dataset, columns: Ints, facts: dict[str, Any]) -> dict[str, Any]:
    """A table's columns: the features' names, their annotation, and `facts`."""
    table = {"feature": [dataset.feature_names[column] for column in columns.tolist()]}
    for name, texts in dataset.annotation.items():
        heading = f"annotation_{name}" if name in {"rank", *table, *facts} else name
        table[heading] = [texts[column] for column in columns.tolist()]
    return table | facts


def ranker_ranks(
    dataset: Dataset, samples: TrainingSet, columns: Ints, rankers: dict[str, Method], ties: Ties
) -> dict[str, list[int]]:
    """Each ranker's rank of those columns, on the values that the grid's selectors see."""
    if not len(columns) or not rankers:
        return {name: [] for name in rankers}
    batch = Batch(without_depth(dataset).problem, [samples])
    orders = {name: rank(each, batch, 0, ties).order[0] for name, each in rankers.items()}
    return {name: (np.argsort(order)[columns] + 1).tolist() for name, order in orders.items()}


def with_low_gaps(values: Floats, is_numeric: Bools, scaled: Scaled) -> Floats:
    """If gaps are non-detects, they stand a little below the least value."""
    if not scaled.scale.gaps_are_low:
        return values
    lowest, span = np.fmin.reduce(values), np.fmax.reduce(values) - np.fmin.reduce(values)
    return np.where(np.isnan(values) & is_numeric, lowest - np.where(span, span, 1) / 8, values)
