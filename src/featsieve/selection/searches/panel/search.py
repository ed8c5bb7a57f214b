"""`panel`: a few features that, between them, tell every pair of classes apart.

1. Put each feature on a scale that neither an outlier nor skew can rule (`blend`).
2. Shortlist those that go with the outcome most (`screening`).
3. Estimate how they vary together, keeping what stands out from sampling noise (`discriminant`).
4. Add them one at a time, each time the one that does most for the pairs still confused
   (`pair_cover`).

An amount, or survival's log-rank scores, counts as two classes: low and high. Its `Manner` may
smooth it first (`smoothing`), or put plain least squares in place of 3 and 4 (`stepwise`).

docs/panel-selector.md has the reasons and the measurements.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np

from featsieve.data.columns import read_columns
from featsieve.data.labels import kind_of, memberships_of
from featsieve.data.problem import Batch, Floats, Ints, Problem, TrainingSet
from featsieve.outcomes.manners import MANNERS
from featsieve.runtime.threads import map_threads, one_blas_thread
from featsieve.selection.searches.panel.blend import Blended
from featsieve.selection.searches.panel.cohorts import agreement
from featsieve.selection.searches.panel.discriminant import discriminant
from featsieve.selection.searches.panel.pair_cover import cover_pairs
from featsieve.selection.searches.panel.screening import Candidates, Task, screen
from featsieve.selection.searches.panel.smoothing import smoothed
from featsieve.selection.searches.panel.stepwise import stepwise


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
    n_kept = len(candidates.kept)

    def panel(place: int) -> Ints:
        task, shortlist = tasks[place], shortlists[place]
        if not len(shortlist.columns):
            return shortlist.columns
        rows, owners = terms.places_of(shortlist.columns)
        values, given = terms.samples(task.rows, rows), nuisance[task.rows]
        memberships, manner = task.memberships, candidates.manner
        priors = shortlist.priors[owners]
        if len(candidates.cohorts) > 1:
            is_in = np.transpose([cohort.has[task.rows] for cohort in candidates.cohorts])
            priors = priors * agreement(values, memberships, given, is_in)
        if manner.smoothing:
            memberships = smoothed(values, memberships, given, manner.smoothing)
        if manner.is_straight:
            found = stepwise(values, memberships[:, 1], given, owners, n_kept, k)
        else:
            model = discriminant(values, memberships, given, manner.caution)
            found = cover_pairs(model, priors, owners, n_kept, k)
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
        manner=MANNERS[kind_of(training.y)][0],
    )
    task = Task(np.arange(len(training.y)), memberships_of(training.y))
    (panel,), _ = search(candidates, [task], np.empty((len(training.y), 0)), k)
    return panel
