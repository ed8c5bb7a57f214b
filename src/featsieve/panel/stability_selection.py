"""Stability selection: the features that a selector keeps choosing on halves of the samples.

References
----------
Meinshausen and Buehlmann (2010). Stability selection. Journal of the Royal Statistical Society B.
Shah and Samworth (2013). Variable selection with error control: another look at stability
selection. Journal of the Royal Statistical Society B.
"""

from typing import Any

import numpy as np

from featsieve.data.problem import TrainingSet
from featsieve.panel.choice import Rule, candidate_panels
from featsieve.panel.design import Design
from featsieve.runtime.methods import Method
from featsieve.runtime.seeds import derive_seed

N_PAIRS = 50


def stable_features(
    design: Design, method: Method, k: int, threshold: float, seed: int
) -> dict[str, Any]:
    """The features that at least `threshold` of the halves choose, and the bound on false picks."""
    halves = [half for pair in range(N_PAIRS) for half in _halves(design, seed, pair)]
    panels = candidate_panels(design, Rule({method["name"]: method}, [k]), halves)
    n_features, names = design.problem.n_features, design.dataset.feature_names
    picks = np.concatenate([columns for (columns,) in panels])
    shares = np.bincount(picks, minlength=n_features) / len(halves)
    stable = sorted(np.flatnonzero(shares >= threshold), key=lambda c: (-shares[c], names[c]))
    return {
        "threshold": threshold,
        "subsamples": len(halves),
        "expected_false_picks": k**2 / ((2 * threshold - 1) * n_features),
        "features": {names[column]: float(shares[column]) for column in stable},
    }


def _halves(design: Design, seed: int, pair: int) -> list[TrainingSet]:
    """Two halves that share no sample, patient or left-out batch."""
    y = design.dataset.y
    seed = derive_seed(seed, "stability", pair)
    side = design.inner_folds(TrainingSet(np.arange(len(y)), y), 2, seed)
    return [
        TrainingSet(np.flatnonzero(side == half), y[side == half], derive_seed(seed, half))
        for half in range(2)
    ]
