"""The candidates that could stand in for a feature of the panel, since they correlate with it."""

import numpy as np

from featsieve.data.preprocessing import Preprocessing
from featsieve.data.problem import Floats, Ints
from featsieve.data.scales.cohorts import centred
from featsieve.data.scales.learning import Scaled
from featsieve.runtime.threads import blocks

N_SUBSTITUTES = 3
LEAST_CORRELATION = 0.5
BLOCK_CELLS = 1 << 20

Substitutes = list[dict[int, float]]
"""For each feature of the panel: columns with their correlations, the strongest first."""


def substitutes(scaled: Scaled, columns: Ints, candidates: Ints, names: list[str]) -> Substitutes:
    if not len(columns):
        return []
    panel, owners = _standardised(scaled, columns)
    closest: Substitutes = [{} for _ in columns]
    others = np.setdiff1d(candidates, columns)
    for part in blocks(len(others), max(1, BLOCK_CELLS // len(panel))):
        block, sources = _standardised(scaled, others[part])
        correlations = (panel.T @ block / len(panel)).round(9)
        for owner, row in zip(owners, correlations, strict=True):
            found = closest[owner]
            least = max(LEAST_CORRELATION, np.sort(np.abs(row))[-N_SUBSTITUTES:][0])
            for place in np.flatnonzero(np.abs(row) >= least):
                column = int(others[part][sources[place]])
                found[column] = max(found.get(column, 0.0), row[place], key=abs)
    return [
        dict(sorted(found.items(), key=lambda x: (-abs(x[1]), names[x[0]]))[:N_SUBSTITUTES])
        for found in closest
    ]


def _standardised(scaled: Scaled, columns: Ints) -> tuple[Floats, Ints]:
    """The columns' terms, and for each the place in `columns` that it is from."""
    problem = scaled.amounts.problem
    values = centred(scaled, np.arange(len(problem.X)), columns)
    preprocessing = Preprocessing.fit(values, problem.n_levels[columns])
    return preprocessing.transform(values), preprocessing.feature_of_column
