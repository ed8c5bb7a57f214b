"""How well a fixed model tells the classes of a new cohort."""

from typing import Any

import numpy as np

from featsieve.data.problem import Floats, Ints
from featsieve.outcomes.classes.auc import cohort_estimate

CALIBRATION_BINS = 5


def cohort_figures(
    scores: Floats, calls: Ints, y: Ints, groups: Ints | None, classes: list[str], case: int | None
) -> dict[str, Any]:
    estimate = cohort_estimate(scores, y, groups) if np.ptp(y) else [None] * 3
    case = 1 if case is None and len(classes) == 2 else case
    errors = scores - np.eye(len(classes))[y]
    return {
        **dict(zip(["auc", "auc_low", "auc_high"], estimate, strict=True)),
        "accuracy": float(np.mean(calls == y)),
        "brier": float(np.mean((errors**2).sum(axis=1)) / 2),
        "classes": [
            {"class": name, **_class_metrics(scores, calls, y, label)}
            for label, name in enumerate(classes)
        ],
        "positive": None if case is None else classes[case],
        "calibration": _calibration(scores, y, case),
    }


def _class_metrics(scores: Floats, calls: Ints, y: Ints, label: int) -> dict[str, Any]:
    is_member, is_called = y == label, calls == label
    return {
        "n": int(is_member.sum()),
        "sensitivity": float(is_called[is_member].mean()) if is_member.any() else None,
        "specificity": float((~is_called[~is_member]).mean()) if not is_member.all() else None,
        "mean_probability": float(scores[:, label].mean()),
        "observed_share": float(is_member.mean()),
    }


def _calibration(scores: Floats, y: Ints, case: int | None) -> list[dict[str, Any]]:
    """How often the positive class, or with more classes the predicted one, was the true one."""
    events = scores.argmax(axis=1) if case is None else np.full_like(y, case)
    predicted, happened = scores[np.arange(len(y)), events], y == events
    bins = np.minimum(predicted * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(int)
    return [
        {
            "n": int(rows.sum()),
            "predicted": float(predicted[rows].mean()),
            "observed": float(happened[rows].mean()),
        }
        for rows in bins == np.unique(bins)[:, None]
    ]
