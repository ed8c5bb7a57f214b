"""A cohort's mix of classes, told without labels from the shape of its scores.

Where the scores lie says nothing, since the cohort's scale is unknown. But a few cases among many
controls make a tail on one side, and equal shares make two humps.
"""

from typing import NamedTuple

import numpy as np

from featsieve.data.problem import Floats, Ints
from featsieve.data.scales.kinds import spaced
from featsieve.panel.travel.footing import Footing

# The prior: mixes drawn from all that there are, and half as many from near the training data's.
N_ANY, N_NEAR, NEARNESS = 200, 100, 10
LEAST_SHARE = 0.02
# Another cohort's classes may lie closer together, or further apart, by these factors.
SEPARATIONS = (0.8, 1.0, 1.25)
# No cohort has quite the training data's shape, so more samples than this prove no more.
MOST_BELIEVED, MOST_USED = 100, 300
ONE_CLASS_MARGIN = 1.0


class Mix(NamedTuple):
    """Each class's share, with its 90% interval."""

    shares: Floats
    low: Floats
    high: Floats
    evidence: float = 0.0
    """In log likelihood: how much better a mix with a tenth of others fits than one class alone."""

    @property
    def is_one_class(self) -> bool:
        """If so, nothing shows which."""
        return self.evidence < -ONE_CLASS_MARGIN


def likely_mix(footing: Footing, scores: Floats, known: Ints) -> Mix:
    """`scores` come from standardised terms. `known` has each sample's class, or -1."""
    n_classes = len(footing.mix)
    if not footing.axes.size:
        return Mix(footing.mix, footing.mix, footing.mix)
    rng, least = np.random.default_rng(0), min(LEAST_SHARE, 0.2 / n_classes)
    draws = [
        rng.dirichlet(1 + footing.mix / 2, N_ANY),
        rng.dirichlet(1 + NEARNESS * n_classes * footing.mix, N_NEAR),
    ]
    named = np.bincount(known[known >= 0], minlength=n_classes) / len(known)
    mixes = np.vstack([least + (1 - least * n_classes) * np.vstack(draws), np.eye(n_classes)])
    mixes = named + (1 - named.sum()) * mixes
    along = scores @ footing.axes
    along -= along.mean(axis=0)
    white = along @ _power(along.T @ along / len(along), -0.5)
    fits = np.array([_log_likelihoods(footing, white, known, mixes, x) for x in SEPARATIONS])
    fits = np.logaddexp.reduce(fits)
    mixes, pure, fits = mixes[:-n_classes], fits[-n_classes:], fits[:-n_classes]
    one_hump = -min(len(white), MOST_BELIEVED) * (white**2).sum(axis=1).mean() / 2
    evidence = fits[mixes.max(axis=1) < 0.9].max(initial=-np.inf) - max(pure.max(), one_hump)
    belief = np.exp(fits - fits.max())
    low, high = np.quantile(mixes, [0.05, 0.95], axis=0, weights=belief, method="inverted_cdf")
    return Mix(belief @ mixes / belief.sum(), low, high, np.inf if named.any() else float(evidence))


def _log_likelihoods(
    footing: Footing, white: Floats, known: Ints, mixes: Floats, separation: float
) -> Floats:
    """For each mix: of the scores, once they are given the mean and covariance that it implies."""
    n_classes, n_points, n_axes = footing.points.shape
    points = footing.points + (separation - 1) * footing.points.mean(axis=1, keepdims=True)
    points = points.reshape(-1, n_axes) @ _power(footing.scatter, -0.5)
    shares, owners = (
        mixes.repeat(n_points, axis=1) / n_points,
        np.arange(n_classes).repeat(n_points),
    )
    centres = shares @ points
    gaps = points - centres[:, None]
    covariances = (gaps.mT * shares[:, None]) @ gaps + np.eye(n_axes)
    roots, stretch = _power(covariances, 0.5), np.linalg.slogdet(covariances)[1] / 2

    def summed(rows: Ints, weights: Floats) -> Floats:
        placed = white[rows] @ roots + centres[:, None]
        squares = (placed**2).sum(axis=2)[..., None] - 2 * placed @ points.T + (points**2).sum(1)
        densities = (np.exp(-squares.astype(np.float32) / 2) * weights).sum(axis=2)
        return np.log(densities + 1e-6).sum(axis=1) + len(rows) * stretch

    unknown, named = (spaced(np.flatnonzero(x), MOST_USED) for x in (known < 0, known >= 0))
    others = (shares - np.mean(known[:, None] == owners, axis=0) / n_points).clip(0)
    others /= np.maximum(others.sum(axis=1, keepdims=True), 1e-12)
    believed = min(1, MOST_BELIEVED / max(len(unknown), 1))
    of_named = summed(named, (known[named, None] == owners) / n_points)
    return believed * summed(unknown, others[:, None]) + of_named


def _power(covariances: Floats, exponent: float) -> Floats:
    strengths, axes = np.linalg.eigh(covariances)
    return (axes * np.maximum(strengths, 1e-9)[..., None, :] ** exponent) @ axes.mT
