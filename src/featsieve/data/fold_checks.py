"""What a reader should know of how a study's folds and sizes fit its data."""

from collections.abc import Sequence

import numpy as np

from featsieve.data.checks import Finding, check_dataset
from featsieve.data.dataset import Dataset
from featsieve.data.folds import Folds

_UNTESTABLE = (
    "Fewer than two classes are in every training fold, so no model is tested on telling classes "
    "apart, and the AUCs mean nothing. That takes two classes with at least two samples each, from "
    "different patients and, with `splitter: batch`, different batches."
)


def all_findings(dataset: Dataset, folds: Folds, ks: Sequence[int] = ()) -> list[Finding]:
    """The contents of checks.json."""
    return check_dataset(dataset) + check_design(dataset, folds, ks)


def check_design(dataset: Dataset, folds: Folds, ks: Sequence[int]) -> list[Finding]:
    findings = []

    def note(message: str) -> None:
        findings.append(Finding(level="note", topic="design", message=message))

    n_features = dataset.X.shape[1]
    if too_many := [str(k) for k in ks if k > n_features]:
        note(f"There are only {n_features} features, so k = {', '.join(too_many)} keeps them all.")
    if not dataset.classes:
        return findings
    sizes = np.bincount(dataset.y, minlength=len(dataset.classes))
    if small := _named(dataset, sizes < folds.n_folds):
        note(f"Classes with fewer samples than the {folds.n_folds} folds: {small}.")
    in_training = np.array([np.bincount(t.y, minlength=len(sizes)) for t, _ in folds.splits()])
    if unlearned := _named(dataset, (in_training == 0).any(axis=0)):
        note(f"Classes absent from some training folds, which cannot predict them: {unlearned}.")
    if one_class := sum(len(set(dataset.y[rows])) < 2 for _, rows in folds.splits()):
        note(
            f"{one_class} of the {len(in_training)} test folds hold one class only, and so have no "
            "AUC of their own. They count in auc_pooled and accuracy."
        )
    if np.count_nonzero(in_training.min(axis=0)) < 2:
        findings.append(Finding(level="warning", topic="design", message=_UNTESTABLE))
    return findings


def _named(dataset: Dataset, which: np.ndarray) -> str:
    return ", ".join(f"'{dataset.classes[label]}'" for label in np.flatnonzero(which))
