"""Stability selection: the features that a selector keeps choosing on halves of the samples.

References
----------
Meinshausen and Buehlmann (2010). Stability selection. Journal of the Royal Statistical Society B.
Shah and Samworth (2013). Variable selection with error control: another look at stability
selection. Journal of the Royal Statistical Society B.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from featsieve.data.problem import Ints, TrainingSet
from featsieve.outcomes.manners import Manner
from featsieve.panel.contenders import contending_panels
from featsieve.panel.design import Design
from featsieve.panel.given import Given
from featsieve.panel.scaling import scale_for
from featsieve.runtime.seeds import derive_seed
from featsieve.runtime.threads import map_threads

N_PAIRS = 50


def stable_features(
    design: Design, samples: TrainingSet, selector: str, k: int, manner: Manner, names: list[str]
) -> dict[str, Any]:
    """The features that enough of the halves choose, and the bound on false picks."""
    threshold, n_features = design.settings.stability_threshold, len(design.candidates)
    settings, selectors = replace(design.settings, k=[k]), {selector: design.selectors[selector]}
    design = replace(design, settings=settings, selectors=selectors)

    def picks(half: TrainingSet) -> Ints:
        whole, given = [np.arange(len(half.rows))], Given.of(design, half.rows).values
        scaled = scale_for(design, half)
        return contending_panels(design, scaled, half, whole, given, manner)[0][0][0][0]

    halves = [half for pair in range(N_PAIRS) for half in _halves(design, samples, pair)]
    shares = np.bincount(np.concatenate(map_threads(picks, halves))) / len(halves)
    stable = sorted(np.flatnonzero(shares >= threshold), key=lambda c: (-shares[c], names[c]))
    return {
        "threshold": threshold,
        "subsamples": len(halves),
        "expected_false_picks": k**2 / ((2 * threshold - 1) * n_features),
        "features": {names[column]: float(shares[column]) for column in stable},
    }


def _halves(design: Design, samples: TrainingSet, pair: int) -> list[TrainingSet]:
    """Two halves that share no sample, patient or left-out batch."""
    y, seed = samples.y, derive_seed(samples.seed, "stability", pair)
    side = design.inner_folds(samples, 2, seed)
    return [
        TrainingSet(np.flatnonzero(side == half), y[side == half], derive_seed(seed, half))
        for half in range(2)
    ]
