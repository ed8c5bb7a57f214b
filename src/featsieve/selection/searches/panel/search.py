"""`panel`: a few features that, between them, tell every pair of classes apart.

1. Put each feature on a scale that neither an outlier nor skew can rule (`blend`).
2. Shortlist those that go with the outcome most (`screening`).
3. Estimate how they vary together, keeping what stands out from sampling noise (`discriminant`).
4. Add them one at a time, each time the one that does most for the pairs still confused
   (`pair_cover`).

docs/panel-selector.md has the reasons and the measurements.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np

from featsieve.data.columns import read_columns
from featsieve.data.problem import Batch, Floats, Ints, Problem, TrainingSet
from featsieve.runtime.threads import map_threads, one_blas_thread
from featsieve.selection.searches.panel.blend import Blended
from featsieve.selection.searches.panel.discriminant import discriminant
from featsieve.selection.searches.panel.pair_cover import cover_pairs
from featsieve.selection.searches.panel.screening import Candidates, Task, screen


def select(batch: Batch, k: int, order_free: bool = True) -> list[Ints]:
    """Up to `k` features for each training set, in the order in which they joined the panel."""
    with one_blas_thread():
        return map_threads(partial(_select, batch.problem, k, order_free), batch)


def search(
    candidates: Candidates, tasks: Sequence[Task], nuisance: Floats, k: int
) -> tuple[list[Ints], Blended]:
    """Each task's panel, and the terms of at least those features.

    `nuisance` has a row for each sample. Features count only for what they add to its columns.
    """
    shortlists, terms = screen(candidates, tasks, nuisance)

    def panel(place: int) -> Ints:
        task, shortlist = tasks[place], shortlists[place]
        if not len(shortlist.columns):
            return shortlist.columns
        rows, owners = terms.places_of(shortlist.columns)
        model = discriminant(terms.samples(task.rows, rows), task.memberships, nuisance[task.rows])
        found = cover_pairs(model, shortlist.priors[owners], owners, len(candidates.kept), k)
        return shortlist.columns[found]

    return map_threads(panel, range(len(tasks))), terms


def tie_keys(problem: Problem, order_free: bool) -> Ints | None:
    """What decides between features of equal merit. With None, their values do."""
    return problem.name_order if order_free else np.arange(problem.n_features)


def _select(problem: Problem, k: int, order_free: bool, training: TrainingSet) -> Ints:
    candidates = Candidates(
        read=partial(read_columns, problem, training.rows),
        columns=np.arange(problem.n_features),
        n_levels=problem.n_levels,
        tie_keys=tie_keys(problem, order_free),
    )
    task = Task(np.arange(len(training.y)), 1.0 * (training.y[:, None] == np.unique(training.y)))
    (panel,), _ = search(candidates, [task], np.empty((len(training.y), 0)), k)
    return panel
