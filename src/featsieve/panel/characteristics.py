"""The sample columns: how each is distributed, and how well it predicts the outcome by itself."""

from dataclasses import replace
from typing import Any

import numpy as np

from featsieve.data.dataset import Dataset
from featsieve.data.folds import Folds
from featsieve.data.labels import Labels, kind_of
from featsieve.data.problem import Floats, Ints
from featsieve.data.terms import term_values
from featsieve.panel.covariates import Covariates
from featsieve.panel.design import Design
from featsieve.panel.given import Given, covariate_weights
from featsieve.panel.setup import column_values

MOST_COLUMNS = 40
MOST_LEVELS = 12


def characteristics(dataset: Dataset, design: Design, folds: Folds) -> list[dict[str, Any]]:
    """For each column that is a number or has few levels: `by_class`, and its metric `alone`."""
    strata, described = _compared_sets(folds.y), []
    roles = {name: role for role, name in dataset.roles.items()}
    for name in dict.fromkeys([*design.covariates.names, *dataset.sample_columns]):
        if name not in dataset.sample_columns or roles.get(name, "batch") != "batch":
            continue
        values, levels = column_values(dataset.sample_columns[name])
        if len(set(values[~np.isnan(values)])) < 2 or len(levels or []) > MOST_LEVELS:
            continue
        sets = np.unique(strata) if dataset.classes else range(2)
        by_class = [_summary(values[strata == each], levels) for each in sets]
        alone = None if name in roles else _alone(design, folds, values, len(levels or []))
        described.append({"name": name, "levels": levels, "by_class": by_class, "alone": alone})
        if len(described) == MOST_COLUMNS:
            break
    return described


def _compared_sets(y: Labels) -> Ints:
    """The classes; or censored and with the event; or up to the median amount and above it."""
    if kind_of(y) == "classes":
        return y
    return 1 * (y["event"] if kind_of(y) == "survival" else y > np.median(y))


def _summary(values: Floats, levels: list[str] | None) -> dict[str, Any]:
    known = values[~np.isnan(values)]
    facts: dict[str, Any] = {"n": len(known), "missing": len(values) - len(known)}
    if levels is not None:
        return facts | {"counts": np.bincount(known.astype(int), minlength=len(levels)).tolist()}
    return facts | {
        "quartiles": np.quantile(known, [0.25, 0.5, 0.75]).tolist() if len(known) else []
    }


def _alone(design: Design, folds: Folds, values: Floats, n_levels: int) -> dict[str, float]:
    """From the model that it would have as a covariate, on the first repeat's folds."""
    own = replace(design, covariates=Covariates(values[:, None], np.array([n_levels])))
    scores = np.empty((len(values), design.outcome.n_scores))
    for fold in range(folds.n_folds):
        training, test_rows = folds.split(0, fold)
        given = Given.of(own, training.rows)
        weights = covariate_weights(own, training, given)
        terms = term_values(given.covariate_terms, values[test_rows, None])
        scores[test_rows] = terms @ weights[1:] + weights[0]
    rows: Ints = np.arange(len(values))
    units = design.units(rows, folds.y, folds.assignment[:1])
    return design.outcome.estimate(design.outcome.predictions(scores)[None], units).to_json()
