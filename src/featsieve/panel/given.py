"""What features have to add to, which is covariates and batches; and a model on top of that."""

from typing import NamedTuple

import numpy as np

from featsieve.data.problem import Floats, Ints, TrainingSet
from featsieve.data.terms import Term, term_values
from featsieve.panel.design import Design


class Given(NamedTuple):
    covariate_terms: list[Term]
    values: Floats
    """Samples by the covariates' terms, then the batches'."""

    @classmethod
    def of(cls, design: Design, rows: Ints) -> "Given":
        terms = design.covariates.terms(rows)
        values = term_values(terms, design.covariates.values[rows])
        return cls(terms, np.hstack([values, design.batch_terms(rows)]))


def weigh(
    design: Design,
    training: TrainingSet,
    given: Given,
    features: Floats,
    ridge: float,
    slope: float | None = None,
) -> Floats:
    """The intercepts, then the weights of the covariates' and the features' terms.

    Batches have terms while the features are weighed, so that their offsets bend no weight. New
    samples come from other batches, so the model then drops those terms. Without a `slope` the
    model is only for comparison, and is fitted less finely.
    """
    n_covariates, n_given = len(given.covariate_terms), given.values.shape[1]
    terms, ridges = np.hstack([given.values, features]).T, np.array([ridge])
    fit_path, batches = design.outcome.fit_path, design.batches_of(training.rows)

    def fitted(*widths: int) -> Floats:
        return fit_path(terms, training.y, np.array(widths), ridges, batches, bool(slope))[0]

    base, full = fitted(n_given, len(terms))
    gain = (slope or 1) * (full - base)
    if n_given > n_covariates:
        (base,) = fitted(n_covariates)
    return np.delete(base + gain, np.s_[1 + n_covariates : 1 + n_given], axis=0)


def covariate_weights(design: Design, training: TrainingSet, given: Given) -> Floats:
    """`weigh` without features."""
    return weigh(design, training, given, np.empty((len(training.rows), 0)), ridge=1.0, slope=1.0)
