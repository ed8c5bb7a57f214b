"""Models of format 1, as documents of format 2 that give the same probabilities."""

from typing import Any

import numpy as np

from featsieve.data.problem import Floats

_SCALES = {"none": ("values", None), "log2": ("intensities", 1.0), "log_cpm": ("counts", 1.0)}


def as_format_2(old: dict[str, Any]) -> dict[str, Any]:
    if old["transform"] not in _SCALES:
        raise ValueError(f"there is no transform '{old['transform']}'")
    kind, offset = _SCALES[old["transform"]]
    scale: dict[str, Any] = {"kind": kind, "offset": offset, "reference": {}, "gaps_are_low": False}
    counts = np.array(old["training"]["n"], dtype=np.float64)
    return old | {
        "training": old["training"] | {"missing_share": 1 - counts / max(counts.max(), 1)},
        "outcome": "classes",
        "covariates": [],
        "reading": {},
        "scale": scale,
        "terms": _terms(old),
    }


def numbers(name: str, given: Any, *shape: int) -> Floats:
    array = np.array(given, dtype=np.float64)
    if array.shape != shape or not np.isfinite(array).all():
        raise ValueError(f"'{name}' should be {' x '.join(map(str, shape))} valid numbers")
    return array


def _terms(old: dict[str, Any]) -> list[dict[str, Any]]:
    """A standardised value is a line, and a one-hot column a curve through the levels' numbers."""
    features, levels, constants = old["features"], old["levels"], old["preprocessing"]
    n_levels = [max(len(levels[name]), 1) if name in levels else 0 for name in features]
    if constants["n_levels"] != n_levels:
        raise ValueError("n_levels does not match the features and their levels")
    fills = numbers("fill", constants["fill"], len(features))
    curves = []
    for name, count, fill in zip(features, n_levels, fills, strict=True):
        if count > 2:
            curves += [(name, line, line[int(fill)], 0) for line in np.eye(count)]
        else:
            curves.append((name, np.zeros(1), fill, 1))
    means = numbers("mean", constants["mean"], len(curves))
    scales = numbers("scale", [x if x > 0 else np.nan for x in constants["scale"]], len(curves))
    weights = numbers("weights", old["weights"], len(curves), len(old["classes"]))
    return [
        {
            "variable": name,
            "knots": np.arange(len(line)),
            "heights": (line - mean) / scale,
            "missing": (fill - mean) / scale,
            "slope": slope / scale,
            "weights": own,
        }
        for (name, line, fill, slope), mean, scale, own in zip(
            curves, means, scales, weights, strict=True
        )
    ]
