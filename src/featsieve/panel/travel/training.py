"""What changes when a panel is trained across cohorts, so that it holds in the next one."""

import numpy as np

from featsieve.data.labels import strata_of
from featsieve.data.problem import Bools, TrainingSet
from featsieve.outcomes.manners import MANNERS, Manner
from featsieve.panel.design import Design

# A cohort's samples share its errors. So for the next cohort, each is worth at most this many.
WORTH_OF_A_COHORT = 15
RIDGE_A_SAMPLE = 4.0  # weights are then close to each feature's own effect; the slope rescales


def in_mixed_batches(design: Design, samples: TrainingSet) -> Bools:
    """For each sample, whether its batch has more than one class."""
    batches = design.batches_of(samples.rows)
    batches = np.zeros(len(samples.rows), dtype=np.int64) if batches is None else batches
    cells = np.unique(np.c_[batches, strata_of(samples.y)], axis=0)
    return np.bincount(cells[:, 0])[batches] > 1


def informative(design: Design, training: TrainingSet) -> TrainingSet:
    """Without the cohorts of one class, in which nothing can be compared, unless it takes them."""
    if design.cohorts is None:
        return training
    strata, cohorts = strata_of(training.y), design.cohorts[training.rows]
    is_kept = np.isin(cohorts, cohorts[in_mixed_batches(design, training)])
    if len(np.unique(strata[is_kept])) < len(np.unique(strata)):
        return training
    return TrainingSet(training.rows[is_kept], training.y[is_kept], training.seed)


def manners(design: Design, training: TrainingSet) -> tuple[Manner, ...]:
    """Features correlate in each platform's own way, so across cohorts little rests on that."""
    usual, *_ = all_of_them = MANNERS[design.outcome.name]
    if design.cohorts is None:
        return all_of_them
    if (n_cohorts := len(design.places_by_cohort(training.rows))) == 1:
        return (usual,)
    n_patients = design.n_patients(training.rows)
    caution = max(n_patients / (WORTH_OF_A_COHORT * n_cohorts), 1)
    # Only the classes' ridges do not grow with the number of samples by themselves.
    ridges = (
        (RIDGE_A_SAMPLE * len(training.rows),) if design.outcome.name == "classes" else usual.ridges
    )
    return (usual._replace(ridges=ridges, caution=caution),)
