"""A fitted model, without names: from raw values with gaps to predictions."""

from dataclasses import dataclass

import numpy as np

from featsieve.data.problem import Bools, Floats
from featsieve.data.scales.scale import Scale
from featsieve.data.terms import Term, term_values
from featsieve.outcomes.outcome import Outcome


@dataclass(frozen=True, eq=False)
class Scorer:
    """Its variables are the panel's features, then the covariates."""

    outcome: Outcome
    scale: Scale
    is_numeric: Bools
    """For each feature."""
    terms: list[Term]
    weights: Floats
    """Terms by scores."""
    intercepts: Floats

    @property
    def is_of_feature(self) -> Bools:
        """For each term, whether it is a feature's, and not a covariate's."""
        return np.array([term.variable < len(self.is_numeric) for term in self.terms], dtype=bool)

    def variables(self, features: Floats, shifts: Floats, covariates: Floats) -> Floats:
        """Samples by variables, with the features on the model's scale."""
        return np.hstack([self.scale.apply(features, self.is_numeric, shifts), covariates])

    def predictions(self, variables: Floats) -> Floats:
        return self.from_terms(term_values(self.terms, variables))

    def from_terms(self, terms: Floats) -> Floats:
        return self.outcome.predictions(terms @ self.weights + self.intercepts)
