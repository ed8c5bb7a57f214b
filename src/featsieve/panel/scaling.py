"""The scale that a training set is seen on: one for all, or one for each cohort."""

from collections.abc import Sequence

import numpy as np

from featsieve.data.problem import Floats, Ints, TrainingSet
from featsieve.data.scales.cohorts import ByCohort
from featsieve.data.scales.learning import Scaled, learn_scale
from featsieve.data.scales.references import by_references, unsteadiness
from featsieve.errors import InputError
from featsieve.panel.design import Design
from featsieve.runtime.seeds import derive_seed

N_SPARES = 3


def scale_for(design: Design, training: TrainingSet) -> Scaled:
    seed = derive_seed(training.seed, "thinning")

    def learned(rows: Ints, memberships: Floats, kind: str) -> Scaled:
        return learn_scale(design.amounts, rows, design.measured, memberships, kind, seed)

    places = design.places_by_cohort(training.rows)
    rows = {cohort: training.rows[own] for cohort, own in places.items()}
    poles = design.outcome.memberships
    parts = {
        x: learned(rows[x], poles(training.y[own]), design.kinds[x]) for x, own in places.items()
    }
    if design.cohorts is not None:
        rows[-1] = training.rows
        parts[-1] = learned(training.rows, np.ones((len(training.rows), 1)), design.settings.scale)
    if count := design.settings.reference:
        references = _steadiest(design, {x: parts[x] for x in places}, rows, design.kept)[:count]
        if len(references) < count or len(design.candidates) == count:
            raise InputError(
                f"--reference {count} leaves no feature for the panel: there are "
                f"{len(design.candidates)} candidates. Ask for fewer."
            )
        parts = {x: by_references(part, rows[x], references) for x, part in parts.items()}
    if design.cohorts is None:
        return parts[0]
    whole = parts.pop(-1)
    return ByCohort(
        whole.amounts, whole.scale, whole.reference_columns, cohorts=design.cohorts, parts=parts
    )


def spare_references(design: Design, samples: TrainingSet, scaled: Scaled, panel: Ints) -> Ints:
    """The next steadiest, after those that `scaled` has."""
    rows = {x: samples.rows[own] for x, own in design.places_by_cohort(samples.rows).items()}
    parts = {x: scaled.part(x) if isinstance(scaled, ByCohort) else scaled for x in rows}
    return _steadiest(design, parts, rows, [*panel, *scaled.reference_columns])[:N_SPARES]


def _steadiest(
    design: Design, parts: dict[int, Scaled], rows: dict[int, Ints], taken: Sequence[int]
) -> Ints:
    """The numeric candidates that are not `taken`, from the steadiest in all cohorts."""
    columns = np.setdiff1d(design.candidates, taken)
    columns = columns[design.problem.n_levels[columns] == 0]
    if not len(columns):
        return columns
    merits = [unsteadiness(part, rows[x], design.measured, columns) for x, part in parts.items()]
    return columns[np.argsort(np.sum(merits, axis=0), kind="stable")]
