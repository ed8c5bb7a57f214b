"""How the classes lie in a model's terms, which is what a cohort's own scale is fitted to.

A cohort's terms are standardised within it. That equates cohorts only if they have the same mix
of classes: among nine cases in ten, the average sample is a case.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from featsieve.data.problem import Floats

LEAST_WITHIN = 0.05  # of a term's variance
GAIN_FROM_ALL_SAMPLES = 1.25  # the inner folds' models had four fifths of them
MOST_AXES, LEAST_STRENGTH = 4, 0.05
POINTS_PER_CLASS = 8
# The points are drawn this far toward their class's centre, and the scatter makes up the rest.
SMOOTHING = 0.1


@dataclass(frozen=True, eq=False)
class Footing:
    mix: Floats
    """Each class's share of the training samples."""
    means: Floats
    """Classes by the model's terms; 0 for a covariate's."""
    axes: Floats
    """Scores by the few directions in which they vary. None of them, if there are no classes."""
    points: Floats
    """Classes by points by axes. Each class's held-out scores are normal around its points."""
    scatter: Floats
    """The covariance around a point."""
    is_straight: bool = False
    """Whether the terms are plain standardised values."""

    @classmethod
    def of(
        cls,
        terms: Floats,
        weights: Floats,
        held_out: Floats | None,
        memberships: Floats,
        batches: Floats,
        is_straight: bool,
    ) -> Self:
        """From the features' terms in training, and what those added to the held-out scores.

        `batches` has their batch terms, so that classes are compared within a batch.
        """
        terms = np.pad(terms, [(0, 0), (len(weights) - terms.shape[1], 0)])
        held_out = terms @ weights if held_out is None else held_out
        mix, given = memberships.mean(axis=0), np.c_[np.ones(len(terms)), batches]
        contrasts = memberships - given @ np.linalg.lstsq(given, memberships)[0]
        means, honest = (np.linalg.lstsq(contrasts, x, rcond=1e-6)[0] for x in (terms, held_out))
        means, honest = means - mix @ means, honest - mix @ honest
        # Features were picked for their differences, so less of those will be seen again.
        apparent = means @ weights
        seen_again = np.vdot(honest, apparent) / (np.vdot(apparent, apparent) + 1e-12)
        means *= np.clip(GAIN_FROM_ALL_SAMPLES * seen_again, 0, 1)
        residuals = held_out - memberships @ honest
        residuals -= given @ np.linalg.lstsq(given, residuals)[0]
        are_classes = np.isin(memberships, (0, 1)).all() and weights.shape[1] > 1
        axes = _axes(terms @ weights) if are_classes else np.empty((weights.shape[1], 0))
        if not axes.size:
            return cls(mix, means, axes, np.empty((len(mix), 1, 0)), np.empty((0, 0)), is_straight)
        residuals = residuals @ axes
        shapes = np.array([_shape(residuals[is_in > 0]) for is_in in memberships.T])
        between = np.einsum("c,cpi,cpj->ij", mix / POINTS_PER_CLASS, shapes, shapes)
        scatter = residuals.T @ residuals / len(residuals) - between + 1e-4 * np.eye(len(between))
        return cls(mix, means, axes, (honest @ axes)[:, None] + shapes, scatter)

    def placed(self, standard: Floats, mix: Floats) -> Floats:
        """Samples by terms, standardised in a cohort of that mix, on the training footing."""
        if not self.axes.size:  # no classes, whose mix would set the spread
            return standard + mix @ self.means
        within = np.maximum(1 - self._between(self.mix), LEAST_WITHIN)
        widths = np.sqrt((within + self._between(mix)) / (within + self._between(self.mix)))
        return standard * widths + mix @ self.means

    def _between(self, mix: Floats) -> Floats:
        return mix @ (self.means - mix @ self.means) ** 2


def _axes(scores: Floats) -> Floats:
    """Each scaled to a variance of 1. What all of a sample's scores share says nothing."""
    scores = scores - scores.mean(axis=1, keepdims=True)
    _, strengths, axes = np.linalg.svd(scores - scores.mean(axis=0), full_matrices=False)
    count = min(np.count_nonzero(strengths > LEAST_STRENGTH * strengths[0] + 1e-9), MOST_AXES)
    return axes[:count].T * np.sqrt(len(scores)) / strengths[:count]


def _shape(residuals: Floats) -> Floats:
    """The means of equal slices along a class's longest axis, which keep its skew and its tails."""
    residuals = residuals - residuals.mean(axis=0)
    longest = np.linalg.eigh(residuals.T @ residuals)[1][:, -1]
    in_order = residuals[np.argsort(residuals @ longest)].repeat(POINTS_PER_CLASS, axis=0)
    slices = in_order.reshape(POINTS_PER_CLASS, len(residuals), -1)
    return (1 - SMOOTHING) * slices.mean(axis=1)
