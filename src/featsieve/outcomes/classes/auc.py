"""The AUC of out-of-fold predictions, and 95% intervals for AUCs.

References
----------
Hanley and McNeil (1982). The meaning and use of the area under a ROC curve. Radiology.
Nadeau and Bengio (2003). Inference for the generalization error. Machine Learning.
Newcombe (2006). Confidence intervals for an effect size measure based on the Mann-Whitney
statistic. Part 2. Statistics in Medicine.
"""

import numpy as np

from featsieve.data.problem import Floats, Ints
from featsieve.outcomes.classes.metrics import weighted_auc
from featsieve.outcomes.intervals import nested_share, share_interval
from featsieve.outcomes.outcome import Estimate, Units


def needs_pooling(y: Ints, folds: Ints) -> bool:
    """Whether most folds hold one class, so that a mean over folds would ignore most samples."""
    classes_in_fold = np.bincount(np.unique(folds * (y.max() + 1) + y) // (y.max() + 1))
    return bool(np.mean(classes_in_fold > 1) < 0.5)


def by_repeat(scores: Floats, units: Units) -> list[Floats]:
    """For each repeat, along a new last axis: the AUC of each fold that has one, or the pooled AUC.

    `scores` holds probabilities, with shape (..., repeats, samples, classes). Few samples share
    both a fold and a batch, so each batch pools its folds.
    """
    y, aucs = units.y, []
    for own, folds in zip(np.moveaxis(scores, -3, 0), units.folds, strict=True):
        if units.batches is None and not needs_pooling(y, folds):
            tests = [rows for fold in np.unique(folds) if np.ptp(y[rows := folds == fold])]
            aucs.append(np.stack([weighted_auc(own[..., t, :], y[t]) for t in tests], axis=-1))
        elif batches := _comparable_batches(units, np.flatnonzero(folds != units.left_out)):
            evened = _with_equal_priors(own, y, folds)
            parts = [weighted_auc(evened[..., rows, :], y[rows]) for rows in batches]
            weights = [_size(0.5, units, rows) for rows in batches]
            aucs.append(np.average(parts, axis=0, weights=weights)[..., None])
        else:
            aucs.append(np.full((*own.shape[:-2], 1), 0.5))
    return aucs


def nested_estimate(scores: Floats, units: Units) -> Estimate:
    """The AUC that the model from all samples will have. `scores` has a row for each repeat."""
    repeats = by_repeat(scores, units)
    auc = float(np.mean([aucs.mean() for aucs in repeats]))
    batches = _comparable_batches(units, np.arange(len(units.y)))
    return nested_share(repeats, sum(_size(auc, units, rows) for rows in batches), units.folds)


def cohort_estimate(scores: Floats, y: Ints, groups: Ints | None) -> Estimate:
    """The AUC of a fixed model on samples that it never saw.

    Examples
    --------
    >>> y = np.arange(40) % 2
    >>> [round(value, 2) for value in cohort_estimate(np.eye(2)[y], y, None)]
    [1.0, 0.94, 1.0]
    """
    auc = float(weighted_auc(scores, y))
    size = effective_size(auc, y, groups)
    return share_interval(auc, size, size)


def effective_size(auc: float, y: Ints, groups: Ints | None) -> float:
    """The n for which the weighted AUC of a test set has the variance auc * (1 - auc) / n.

    Each class's AUC has Hanley and McNeil's variance in Newcombe's symmetric form. A patient
    counts once in a class, however many samples they gave.
    """
    patients = np.arange(len(y)) if groups is None else groups
    is_member = y == np.unique(y)[:, None]
    inside = np.array([len(set(patients[rows])) for rows in is_member])
    outside = np.array([len(set(patients[~rows])) for rows in is_member])
    shared_pairs = ((inside + outside) / 2 - 1) * ((1 - auc) / (2 - auc) + auc / (1 + auc))
    weights = is_member.mean(axis=1)
    deviations = weights * np.sqrt((1 + shared_pairs) / (inside * outside))
    # Two classes' AUCs correlate as their indicators do, squared: fully, if there are no others.
    odds = weights / (1 - weights)
    correlation = np.outer(odds, odds)
    np.fill_diagonal(correlation, 1)
    return float(1 / (deviations @ correlation @ deviations))


def _comparable_batches(units: Units, rows: Ints) -> list[Ints]:
    """Those rows, for each batch in which they hold two classes."""
    batches = np.zeros(len(rows)) if units.batches is None else units.batches[rows]
    each = (rows[batches == batch] for batch in np.unique(batches))
    return [own for own in each if np.ptp(units.y[own])]


def _size(auc: float, units: Units, rows: Ints) -> float:
    return effective_size(auc, units.y[rows], None if units.groups is None else units.groups[rows])


def _with_equal_priors(scores: Floats, y: Ints, folds: Ints) -> Floats:
    """Leaving a class's samples out lowers its prior, which would bias a pooled AUC downward."""
    held_out = np.zeros((folds.max() + 1, scores.shape[-1]))
    np.add.at(held_out, (folds, y), 1)
    trained_on = (held_out.sum(axis=0) - held_out)[folds]
    evened = scores / np.maximum(trained_on, 1)
    # Rounded, so that models which know only their priors tie.
    return (evened / evened.sum(axis=-1, keepdims=True)).round(12)
