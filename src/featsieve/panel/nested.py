"""Nested cross-validation: each outer fold is predicted by a fit that never saw it.

References
----------
Varma and Simon (2006). Bias in error estimation when using cross-validation for model selection.
BMC Bioinformatics.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from featsieve.data.folds import Folds
from featsieve.data.problem import Floats, Ints
from featsieve.panel.baselines import FEWER, baseline_predictions
from featsieve.panel.design import Design
from featsieve.panel.fit import fit_panel
from featsieve.panel.fitted import Fit
from featsieve.panel.scaling import scale_for
from featsieve.runtime.threads import map_threads, one_blas_thread

_BASELINE = "baseline_"


@dataclass(frozen=True, eq=False)
class Nested:
    """The outer folds' results. Each array has a row for each repeat."""

    scores: Floats
    """Held-out predictions, samples by scores."""
    calls: Ints
    """What each sample was called, by its own fold's rule."""
    chosen: Ints
    """Each fold's choice, as a place in `Design.contenders`."""
    columns: Ints
    """Each fold's panel, filled up with -1."""
    baselines: dict[str, Floats]
    """As `scores`, for each of a baseline's models."""
    fewer: Floats
    """Likewise, for the panel without more and more of its features. Empty without baselines."""

    def save(self, path: str | Path) -> None:
        arrays = {name: array for name, array in vars(self).items() if name != "baselines"}
        arrays |= {_BASELINE + name: array for name, array in self.baselines.items()}
        np.savez(path, allow_pickle=False, **arrays)

    @classmethod
    def load(cls, paths: Iterable[str | Path]) -> "Nested":
        """Join the files of several repeats."""
        parts = [dict(np.load(path)) for path in paths]
        shared = [name for name in parts[0] if all(name in part for part in parts)]
        arrays = {name: np.concatenate([part[name] for part in parts]) for name in shared}
        names = [name for name in arrays if name.startswith(_BASELINE)]
        baselines = {name.removeprefix(_BASELINE): arrays.pop(name) for name in names}
        return cls(**arrays, baselines=baselines)


def nested_predictions(
    design: Design, folds: Folds, repeats: Iterable[int], with_baselines: bool = True
) -> Nested:
    """Make the whole choice in each training fold of those repeats, and predict its test fold."""
    repeats = list(repeats)
    shape = (len(repeats), folds.n_folds)

    def in_fold(place: tuple[int, ...]) -> tuple[Fit, Floats, dict[str, Floats]]:
        training, test_rows = folds.split(repeats[place[0]], place[1])
        scaled, test_rows = scale_for(design, training), np.sort(test_rows)
        fit = fit_panel(design, training, scaled)
        rivals = (
            baseline_predictions(design, training, test_rows, scaled, fit) if with_baselines else {}
        )
        return fit, fit.predictions(design, test_rows), rivals

    with one_blas_thread():
        fits, scores, rivals = zip(*map_threads(in_fold, np.ndindex(shape)), strict=True)

    def by_sample(by_fold: Iterable[np.ndarray]) -> np.ndarray:
        """From each fold's (..., test rows, scores) to (repeats, ..., samples, scores)."""
        by_repeat = np.split(np.concatenate(list(by_fold), axis=-2), len(repeats), axis=-2)
        orders = (np.argsort(np.argsort(folds.assignment[r], kind="stable")) for r in repeats)
        return np.array(
            [x.take(order, axis=-2) for x, order in zip(by_repeat, orders, strict=True)]
        )

    columns = np.full((len(fits), design.sizes[-1]), -1)
    for row, fit in zip(columns, fits, strict=True):
        row[: len(fit.columns)] = fit.columns
    chosen = [fit.choice.size * len(design.selectors) + fit.choice.selector for fit in fits]
    names = [name for name in rivals[0] if all(name in each for each in rivals)]
    baselines = {name: by_sample(each[name] for each in rivals) for name in names}
    calls = [fit.scorer.outcome.calls(own)[:, None] for fit, own in zip(fits, scores, strict=True)]
    return Nested(
        by_sample(scores),
        by_sample(calls)[..., 0],
        np.reshape(chosen, shape),
        columns.reshape(*shape, -1),
        baselines,
        baselines.pop(FEWER, np.empty((len(repeats), 0))),
    )
