"""A model for each cohort that it knows, and the choice among them for a file's samples."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from featsieve.data.dataset import Dataset
from featsieve.data.notes import listed
from featsieve.data.problem import Floats
from featsieve.errors import InputError, suggest
from featsieve.panel.deployment.shift import refuse_unless

if TYPE_CHECKING:
    from featsieve.panel.deployment.model import PanelModel


@dataclass(frozen=True, eq=False)
class Cohorts:
    column: str
    """The sample column that named them."""
    models: list[tuple[list[str], "PanelModel"]]
    """Each with the names of the batches that it is for."""
    are_alike: bool
    """Whether the model of all of them together will do for a cohort that is not among them."""

    @property
    def names(self) -> list[str]:
        return [name for names, _ in self.models for name in names]

    def named(self, name: str) -> "PanelModel":
        for names, model in self.models:
            if name in names:
                return model
        raise InputError(f"The model knows no cohort '{name}'. {suggest(name, self.names)}")

    def apply(self, shared: "PanelModel", data: Dataset, force: bool) -> tuple[Floats, list[str]]:
        """Each sample by its own cohort's model, or else by the `shared` one."""
        cells = np.array(self._cells(data))
        parts = [(np.flatnonzero(np.isin(cells, names)), model) for names, model in self.models]
        others, warnings = np.flatnonzero(~np.isin(cells, self.names)), []
        if len(others) and not self.are_alike:
            warnings.append(
                f"The model's cohorts ({listed(self.names, 5)}) each have a scale of their own. "
                "For a new cohort give --adapt. For one of these, name it with --cohort, or in a "
                f"column '{self.column}'."
            )
            refuse_unless(force, warnings)
        parts = [(rows, model) for rows, model in (*parts, (others, shared)) if len(rows)]
        results = [model.apply(data.subset(rows, ""), force) for rows, model in parts]
        places = np.argsort(np.concatenate([rows for rows, _ in parts]))
        warnings += dict.fromkeys(message for _, own in results for message in own)
        return np.concatenate([own for own, _ in results])[places], warnings

    def to_json(self) -> dict[str, Any]:
        models = [{"names": names, "model": model.to_json()} for names, model in self.models]
        return vars(self) | {"models": models}

    @classmethod
    def from_json(cls, given: dict[str, Any], build: Callable[[Any], "PanelModel"]) -> Self:
        models = [(list(map(str, x["names"])), build(x["model"])) for x in given["models"]]
        return cls(str(given["column"]), models, bool(given["are_alike"]))

    def _cells(self, data: Dataset) -> list[str]:
        if cells := data.batches or data.sample_columns.get(self.column):
            return cells
        if self.column not in data.feature_names:
            return [""] * len(data.X)
        column = data.feature_names.index(self.column)
        levels, codes = data.levels.get(column), data.X[:, column].tolist()
        return [levels[int(x)] if levels and not np.isnan(x) else f"{x:.15g}" for x in codes]
