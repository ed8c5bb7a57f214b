"""The inner cross-validation, which chooses the selector, the size, the penalty and the slope."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from featsieve.data.problem import Floats, Ints, TrainingSet
from featsieve.panel.contenders import Panels
from featsieve.panel.design import Design
from featsieve.panel.sizing import costs
from featsieve.runtime.threads import map_threads
from featsieve.selection.searches.panel.blend import Blended

RIDGES = np.array([100.0, 10.0, 1.0])


class Choice(NamedTuple):
    selector: int
    """A place in `Design.selectors`."""
    size: int
    """A place in `Design.sizes`."""
    ridge: float
    slope: float
    """The factor on what the features add to the scores."""
    losses: Floats
    """Selectors by sizes. The winner's is optimistic, since it was picked for it."""
    metrics: Floats | None
    """Likewise."""


def choose(
    design: Design,
    training: TrainingSet,
    folds: Ints,
    panels: list[Panels],
    terms: Blended,
    given: Floats,
    with_metrics: bool,
) -> Choice:
    """`panels` has each selector's, made without each of the `folds` in turn."""
    outcome, y, tolerance = design.outcome, training.y, design.settings.tolerance
    shape = len(panels), len(design.sizes)
    if not folds.any():  # one patient: nothing can be held out
        return Choice(0, 0, RIDGES[1], 1.0, np.ones(shape), np.full(shape, outcome.chance))
    base, gains = _held_out_scores(design, y, folds, panels, terms, given)
    n_patients = design.n_patients(training.rows)
    slopes, losses = outcome.calibrate(base, gains, y, n_patients)
    all_costs = costs(losses, design.sizes, n_patients)
    best = (np.arange(shape[0])[:, None], all_costs.argmin(axis=1), np.arange(shape[1]))
    own_costs, metrics = all_costs[best], None
    if with_metrics or tolerance is not None:
        predictions = outcome.predictions(base + slopes[best][..., None, None] * gains[best])
        units = design.units(training.rows, y, folds[None])
        metrics = outcome.fold_metrics(predictions[:, :, None], units).mean(axis=-1)
        if tolerance is not None:
            own_costs[metrics < metrics.max() - tolerance - 1e-12] = np.inf
    selector, size = map(int, np.unravel_index(own_costs.argmin(), shape))
    ridge, slope = RIDGES[best[1][selector, size]], slopes[best][selector, size]
    return Choice(selector, size, float(ridge), float(slope), losses[best], metrics)


def _held_out_scores(
    design: Design, y: Ints, folds: Ints, panels: list[Panels], terms: Blended, given: Floats
) -> tuple[Floats, Floats]:
    """Each sample's scores without features; and by selector, ridge and size, what those add."""

    def in_fold(fold: int) -> tuple[Floats, Floats]:
        is_test, gains = folds == fold, []
        for by_size in (each[fold] for each in panels):
            own = []
            for columns, sizes in _nested_runs(by_size):
                places, owners = terms.places_of(columns)
                values = np.vstack([given.T, terms.values[places]])
                widths = given.shape[1] + np.searchsorted(owners, [0, *sizes])
                path = design.outcome.fit_path(values[:, ~is_test], y[~is_test], widths, RIDGES)
                scores = values[:, is_test].T @ path[:, :, 1:] + path[:, :, :1]
                own.append(scores[:, 1:] - scores[:, :1])
            gains.append(np.concatenate(own, axis=1))
        return scores[0, 0], np.array(gains)

    bases, gains = zip(*map_threads(in_fold, range(folds.max() + 1)), strict=True)
    places = np.argsort(np.argsort(folds, kind="stable"))
    return np.concatenate(bases)[places], np.concatenate(gains, axis=-2).take(places, axis=-2)


def _nested_runs(by_size: list[Ints]) -> Iterator[tuple[Ints, list[int]]]:
    """The panels in runs of which each holds the last, so that one path fits a whole run."""
    sizes: list[int] = []
    for columns, larger in zip(by_size, [*by_size[1:], None], strict=True):
        sizes.append(len(columns))
        if larger is None or larger[: len(columns)].tobytes() != columns.tobytes():
            yield columns, sizes
            sizes = []
