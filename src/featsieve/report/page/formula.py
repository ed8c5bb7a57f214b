"""A saved model as a formula and tables of points, by which a reader can score a sample by hand."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from featsieve.data.scales.scale import LAST_CYCLE


class Points(NamedTuple):
    """What one variable adds to each score."""

    name: str
    values: list[str]
    """In the file's own unit, or a level's name. The last is for a missing value."""
    points: np.ndarray
    """Values by scores."""


class Formula:
    """With two classes there is one score, the log-odds of the positive one. Else one a class.

    An amount or a risk is the one score itself.
    """

    def __init__(self, model: dict[str, Any], names: dict[str, str]) -> None:
        self._model, self._names = model, names
        classes = model.get("classes", [model.get("target", "risk")])
        positive = model.get("positive")
        self.scores = [positive] if positive else classes
        self._to_scores = np.eye(len(classes))
        if positive:
            self._to_scores = np.where(np.array(classes) == positive, 1.0, -1.0)[:, None]
        self.intercepts = np.array(model["intercepts"]) @ self._to_scores
        self.baseline_hazard, self.limits = model.get("baseline_hazard"), model.get("limits")
        # Points are shown to a hundredth of a log-odds, or about that share of an amount's range.
        span = self.limits[1] - self.limits[0] if self.limits else 1
        self.decimals = max(0, 2 - int(np.floor(np.log10(span or 1))))
        self.is_logged = model["scale"]["offset"] is not None
        self.is_normalised = bool(model["scale"]["reference"])
        self.has_cohorts = bool(model.get("cohorts"))

    @property
    def tables(self) -> Iterator[Points]:
        model = self._model
        for name in [*model["features"], *model["covariates"]]:
            terms = [term for term in model["terms"] if term["variable"] == name]
            if not terms:
                continue
            knots = np.unique(np.concatenate([term["knots"] for term in terms]))
            heights = [[*np.interp(knots, x["knots"], x["heights"]), x["missing"]] for x in terms]
            weights = np.array([term["weights"] for term in terms]) @ self._to_scores
            values = model["levels"].get(name) or [
                f"{x:.3g}" if abs(x) < 1 else f"{x:.5g}" for x in self._unlogged(name, knots)
            ]
            points = np.transpose(heights) @ weights
            yield Points(self._names.get(name, name), [*values, "missing"], points)

    def _unlogged(self, name: str, knots: np.ndarray) -> np.ndarray:
        offset = self._model["scale"]["offset"]
        if self._model["scale"]["kind"] == "ct" and name not in self._model["covariates"]:
            return LAST_CYCLE - knots
        if offset is None or name in self._model["covariates"]:
            return knots
        return np.maximum(np.exp2(knots) - offset, 0) * (np.exp2(knots) > offset * (1 + 1e-9))
