"""Roughly what the default study costs, from the data's shape alone."""

from typing import NamedTuple


class Cost(NamedTuple):
    cpu_seconds: float
    job_bytes: float
    """The most memory that one job takes."""


def default_study_cost(n_samples: int, n_features: int, cell_bytes: int) -> Cost:
    cells = n_samples * n_features
    starting_jobs = 35
    per_value = 1.8e-5 * cells
    per_pair_of_samples = 4e-9 * n_samples * cells  # neighbours, kernels and ReliefF
    return Cost(starting_jobs + per_value + per_pair_of_samples, 1.5 * cells * cell_bytes + 5e8)
