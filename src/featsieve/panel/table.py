"""panel.tsv: what a reader wants to know about each of the panel's features."""

from typing import Any

import numpy as np
import pandas as pd

from featsieve.data.dataset import Dataset
from featsieve.data.preprocessing import Preprocessing
from featsieve.data.problem import Batch, Bools, Floats, Ints, TrainingSet
from featsieve.data.scales.learning import Scaled, without_depth
from featsieve.outcomes.outcome import Outcome
from featsieve.runtime.methods import Method
from featsieve.runtime.threads import blocks
from featsieve.selection.engine import Ties, rank

N_SUBSTITUTES = 3
LEAST_CORRELATION = 0.5
BLOCK_CELLS = 1 << 20


def panel_table(
    dataset: Dataset,
    outcome: Outcome,
    scaled: Scaled,
    columns: Ints,
    fold_panels: Ints,
    ranks: dict[str, list[int]],
    tests: pd.DataFrame,
) -> pd.DataFrame:
    """A row for each feature of the panel, best first; no rows if there is no panel."""
    values = scaled.read(np.arange(len(dataset.y)), columns)
    filled = with_low_gaps(values, dataset.n_levels[columns] == 0, scaled)
    levels = [dataset.levels.get(column) for column in columns.tolist()]
    effects = [
        outcome.effect(own, names, dataset.y) for own, names in zip(filled.T, levels, strict=True)
    ]
    headings = outcome.effect(np.zeros(len(dataset.y)), None, dataset.y)
    facts: dict[str, Any] = {
        **{name: [each[name] for each in effects] for name in headings},
        **{name: tests.loc[columns, name].to_numpy() for name in ("log_fold_change", "p", "q")},
        "missing_share": np.isnan(values).mean(axis=0),
        "fold_share": [(fold_panels == column).any(axis=-1).mean() for column in columns],
        **{f"rank_{name}": own for name, own in ranks.items()},
        "substitutes": substitutes(scaled, columns, dataset.display_names),
    }
    table = {"rank": np.arange(1, len(columns) + 1)} | named_features(dataset, columns, facts)
    return pd.DataFrame(table)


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


def substitutes(scaled: Scaled, columns: Ints, names: list[str]) -> list[str]:
    """For each column, the features outside the panel that correlate with it most."""
    if not len(columns):
        return []
    panel, owners = _standardised(scaled, columns)
    closest: list[dict[str, float]] = [{} for _ in columns]
    others = np.setdiff1d(np.arange(len(names)), columns)
    for part in blocks(len(others), max(1, BLOCK_CELLS // len(panel))):
        block, sources = _standardised(scaled, others[part])
        correlations = (panel.T @ block / len(panel)).round(9)
        for owner, row in zip(owners, correlations, strict=True):
            found = closest[owner]
            least = max(LEAST_CORRELATION, np.sort(np.abs(row))[-N_SUBSTITUTES:][0])
            for place in np.flatnonzero(np.abs(row) >= least):
                name = names[others[part][sources[place]]]
                found[name] = max(found.get(name, 0.0), row[place], key=abs)
    return [_strongest_in_words(found) for found in closest]


def with_low_gaps(values: Floats, is_numeric: Bools, scaled: Scaled) -> Floats:
    """If gaps are non-detects, they stand a little below the least value."""
    if not scaled.scale.gaps_are_low:
        return values
    lowest, span = np.fmin.reduce(values), np.fmax.reduce(values) - np.fmin.reduce(values)
    return np.where(np.isnan(values) & is_numeric, lowest - np.where(span, span, 1) / 8, values)


def _strongest_in_words(correlations: dict[str, float]) -> str:
    names = sorted(correlations, key=lambda name: (-abs(correlations[name]), name))
    return "; ".join(f"{name} ({correlations[name]:.2f})" for name in names[:N_SUBSTITUTES])


def _standardised(scaled: Scaled, columns: Ints) -> tuple[Floats, Ints]:
    """The columns' terms, and for each the place in `columns` that it is from."""
    problem = scaled.amounts.problem
    values = scaled.read(np.arange(len(problem.X)), columns)
    preprocessing = Preprocessing.fit(values, problem.n_levels[columns])
    return preprocessing.transform(values), preprocessing.feature_of_column
