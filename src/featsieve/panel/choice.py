"""The inner cross-validation, which chooses the selector, the size, the penalty and the slope."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from featsieve.data.problem import Bools, Floats, Ints, TrainingSet
from featsieve.outcomes.manners import Manner
from featsieve.panel.contenders import Panels
from featsieve.panel.design import Design
from featsieve.panel.given import Given
from featsieve.panel.sizing import costs
from featsieve.runtime.threads import map_threads
from featsieve.selection.searches.panel.blend import Blended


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
    manner: Manner
    cost: float = 0.0
    """What the winner minimised."""
    gains: Floats | None = None
    """What the winner's features added to each sample's scores when it was held out."""


def choose(
    design: Design,
    training: TrainingSet,
    folds: Ints,
    panels: list[Panels],
    terms: Blended,
    given: Given,
    manner: Manner,
    with_metrics: bool,
) -> Choice:
    """`panels` has each selector's, made without each of the `folds` in turn."""
    outcome, y, tolerance = design.outcome, training.y, design.settings.tolerance
    shape = len(panels), len(design.sizes)
    ridges, batches = np.array(manner.ridges), design.batches_of(training.rows)
    if not folds.any():  # one patient: nothing can be held out
        return Choice(
            0,
            0,
            ridges[len(ridges) // 2],
            1.0,
            np.ones(shape),
            np.full(shape, outcome.chance),
            manner,
        )

    def fit_path(values: Floats, rows: Bools, widths: Ints) -> Floats:
        own = None if batches is None else batches[rows]
        return outcome.fit_path(values[:, rows], y[rows], widths, ridges, own)

    base, gains, offsets = _held_out_scores(fit_path, folds, panels, terms, given)
    n_patients = design.n_patients(training.rows)
    slopes, losses = outcome.calibrate(base, gains, y, n_patients, batches)
    all_costs = costs(losses, design.sizes, n_patients / manner.caution, manner.price_at(losses))
    best = (np.arange(shape[0])[:, None], all_costs.argmin(axis=1), np.arange(shape[1]))
    own_costs, metrics = all_costs[best], None
    if with_metrics or tolerance is not None:
        predictions = outcome.predictions(base + slopes[best][..., None, None] * gains[best])
        units = design.units(training.rows, y, folds[None])
        metrics = outcome.fold_metrics(predictions[:, :, None], units).mean(axis=-1)
        if tolerance is not None:
            own_costs[metrics < metrics.max() - tolerance - 1e-12] = np.inf
    selector, size = map(int, np.unravel_index(own_costs.argmin(), shape))
    winner = selector, best[1][selector, size], size
    ridge, slope = float(ridges[winner[1]]), float(slopes[winner])
    own = slope * (gains[winner] - offsets[winner])
    cost = float(all_costs[winner])
    return Choice(selector, size, ridge, slope, losses[best], metrics, manner, cost, own)


def _held_out_scores(
    fit_path: Callable[[Floats, Bools, Ints], Floats],
    folds: Ints,
    panels: list[Panels],
    terms: Blended,
    given: Given,
) -> tuple[Floats, Floats, Floats]:
    """Each sample's scores without features; and by selector, ridge and size, what those add.

    The last is the part of that which comes from knowing the sample's batch.
    """
    n_given = given.values.shape[1]
    batches = slice(len(given.covariate_terms), n_given)

    def in_fold(fold: int) -> tuple[Floats, Floats]:
        is_test, paths = folds == fold, []
        for columns, sizes in (run for each in panels for run in _nested_runs(each[fold])):
            places, owners = terms.places_of(columns)
            values = np.vstack([given.values.T, terms.values[places]])
            widths = n_given + np.searchsorted(owners, [0, *sizes])
            path = fit_path(values, ~is_test, widths)
            base, test = path[0, 0], values[:, is_test].T
            added = path[:, 1:] - path[:, :1]
            offsets = test[:, batches] @ added[:, :, 1:][:, :, batches]
            paths.append([test @ added[:, :, 1:] + added[:, :, :1], offsets])
        joined = np.concatenate(paths, axis=2)
        by_selector = joined.reshape(2, len(path), len(panels), -1, *joined.shape[-2:])
        return test @ base[1:] + base[0], by_selector.swapaxes(1, 2)

    bases, added = zip(*map_threads(in_fold, range(folds.max() + 1)), strict=True)
    places = np.argsort(np.argsort(folds, kind="stable"))
    gains, offsets = np.concatenate(added, axis=-2).take(places, axis=-2)
    return np.concatenate(bases)[places], gains, offsets


def _nested_runs(by_size: list[Ints]) -> Iterator[tuple[Ints, list[int]]]:
    """The panels in runs of which each holds the last, so that one path fits a whole run."""
    sizes: list[int] = []
    for columns, larger in zip(by_size, [*by_size[1:], None], strict=True):
        sizes.append(len(columns))
        if larger is None or larger[: len(columns)].tobytes() != columns.tobytes():
            yield columns, sizes
            sizes = []
