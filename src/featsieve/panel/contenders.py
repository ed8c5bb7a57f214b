"""The panels that compete: each selector's features at each size, for several sets of samples."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from featsieve.data.problem import Batch, Floats, Ints, Problem, TrainingSet
from featsieve.data.scales.cohorts import ByCohort
from featsieve.data.scales.learning import Scaled
from featsieve.outcomes.manners import Manner
from featsieve.panel.design import Design
from featsieve.runtime.methods import Method
from featsieve.runtime.seeds import derive_seed
from featsieve.selection.engine import run_selector
from featsieve.selection.searches.panel.blend import Blended
from featsieve.selection.searches.panel.cohorts import Cohort
from featsieve.selection.searches.panel.screening import Candidates, Task
from featsieve.selection.searches.panel.search import search, tie_keys

Panels = list[list[Ints]]
"""For each set of samples and each size, the columns, best first."""


def candidates_of(design: Design, scaled: Scaled, rows: Ints) -> Candidates:
    columns = design.candidates
    if design.settings.reference:
        columns = np.setdiff1d(columns, scaled.reference_columns)
    cohorts = []
    if isinstance(scaled, ByCohort):
        own = scaled.cohorts[rows]
        cohorts = [Cohort(own == x, scaled.part(x).scale.gaps_are_low) for x in np.unique(own)]
    return Candidates(
        read=lambda columns: scaled.read(rows, columns),
        columns=columns,
        n_levels=design.problem.n_levels,
        tie_keys=tie_keys(design.problem, design.settings.ties == "statistic"),
        gaps_are_low=scaled.scale.gaps_are_low,
        kept=design.kept,
        cohorts=cohorts,
    )


def contending_panels(
    design: Design,
    scaled: Scaled,
    training: TrainingSet,
    parts: Sequence[Ints],
    nuisance: Floats,
    manner: Manner,
) -> tuple[list[Panels], Blended]:
    """Each selector's panels for some `parts` of a training set, and the terms of all of them."""
    candidates = candidates_of(design, scaled, training.rows)._replace(manner=manner)
    found, terms, sizes = [], None, design.sizes
    for method in design.selectors.values():
        if method.get("builtin") == "panel":
            tasks = [Task(part, design.outcome.memberships(training.y[part])) for part in parts]
            orders, terms = search(candidates, tasks, nuisance, sizes[-1])
            found.append([[order[:size] for size in sizes] for order in orders])
        else:
            found.append(_panels_of_another(design, method, scaled, training, parts))
    if terms is None or len(found) > 1:
        used = [columns for panels in found for by_size in panels for columns in by_size]
        terms = candidates.blended(np.unique(np.concatenate([design.candidates[:1], *used])))
    return found, terms


def _panels_of_another(
    design: Design, method: Method, scaled: Scaled, training: TrainingSet, parts: Sequence[Ints]
) -> Panels:
    """It sees the values on the model's scale, but knows nothing of covariates or batches."""
    columns = candidates_of(design, scaled, training.rows).columns
    problem = _on_scale(design, scaled, columns)
    seeds = [training.seed, *(derive_seed(training.seed, "inner", n) for n in range(len(parts)))]
    sets = [
        TrainingSet(training.rows[part], training.y[part], seed)
        for part, seed in zip(parts, seeds, strict=False)
    ]
    selection = run_selector(method, Batch(problem, sets), design.sizes, design.settings.ties)

    def with_kept(subset: Ints, size: int) -> Ints:
        return np.array([*dict.fromkeys([*design.kept, *columns[subset]])][:size], dtype=np.int64)

    by_size = [[with_kept(each, k) for each in selection.subsets(k)] for k in design.sizes]
    return [list(each) for each in zip(*by_size, strict=True)]


def _on_scale(design: Design, scaled: Scaled, columns: Ints) -> Problem:
    problem, scale = design.problem, scaled.scale
    is_as_it_is = scale.offset is None and not len(scale.reference) and not scale.gaps_are_low
    if is_as_it_is and design.cohorts is None and len(columns) == problem.n_features:
        return problem
    rows, X = np.arange(len(problem.X)), np.empty((len(problem.X), len(columns)), problem.X.dtype)
    candidates = candidates_of(design, scaled, rows)
    for places in candidates.in_blocks(len(rows), np.arange(len(columns))):
        X[:, places] = candidates.read(columns[places])
    if scale.gaps_are_low:
        floor = np.log2(scale.offset) if scale.offset else np.nan
        np.copyto(X, floor, where=np.isnan(X) & (problem.n_levels[columns] == 0))
    names = None if problem.name_order is None else problem.name_order[columns]
    return replace(problem, X=X, n_levels=problem.n_levels[columns], name_order=names)
