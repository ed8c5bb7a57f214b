"""The panel's ridge logistic model, and model.json, whose format is in docs/panel.md."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Self
from warnings import warn

import numpy as np

from featsieve.data.dataset import Dataset
from featsieve.data.options import READ_OPTIONS
from featsieve.data.preprocessing import Preprocessing
from featsieve.data.problem import Floats
from featsieve.errors import InputError
from featsieve.outcomes.classes.ridge_logistic import fit_logistic, logistic_probabilities
from featsieve.panel.matching import as_cohort, columns_named, matched_values
from featsieve.panel.shift import TrainingValues
from featsieve.runtime.files import replacing

FORMAT = 1
RIDGE = 1.0


@dataclass(frozen=True, eq=False)
class PanelModel:
    """A panel of features, with all that it takes to score new samples from them.

    Attributes
    ----------
    features : list of str
        The panel's names. New data is matched by these.
    classes : list of str
        The columns of `predict_proba`.
    transform : {"none", "log2", "log_cpm"}
        What each sample goes through first.

    Examples
    --------
    >>> import pandas as pd
    >>> X = np.array([[0.0, 1], [1, 2], [0, 8], [1, 9]])
    >>> data = Dataset(X, np.array([0, 0, 1, 1]), ["normal", "tumour"], ["a", "b"], list("1234"))
    >>> model = PanelModel.fit(data, ["b"])
    >>> model.predict(pd.DataFrame({"b": [8.5, 1.5], "other": [0, 0]}))
    ['tumour', 'normal']
    """

    features: list[str]
    levels: dict[str, list[str]]
    """The level names of each nominal feature."""
    classes: list[str]
    transform: str
    n_features_measured: int
    preprocessing: Preprocessing
    weights: Floats
    intercepts: Floats
    training: TrainingValues

    @classmethod
    def fit(cls, dataset: Dataset, features: Sequence[str]) -> Self:
        """Fit the model on all of the dataset's samples, from the features of those names."""
        columns = np.array(columns_named(dataset, features))
        values = dataset.problem.values(np.arange(len(dataset.y)), columns)
        preprocessing = Preprocessing.fit(values, dataset.n_levels[columns])
        design = preprocessing.transform(values)
        return cls(
            list(features),
            {dataset.feature_names[c]: dataset.levels[c] for c in columns if c in dataset.levels},
            dataset.classes,
            dataset.transform,
            len(dataset.feature_names),
            preprocessing,
            *fit_logistic(design, dataset.y, len(dataset.classes), RIDGE),
            TrainingValues.of(values, dataset.y),
        )

    def predict_proba(self, data: Any) -> Floats:
        """Each sample's probability of each class. Warns if the data's scale has shifted.

        `data` is a `Dataset`, or a DataFrame of untransformed values with samples in rows.
        """
        probabilities, warnings = self.apply(as_cohort(data))
        for message in warnings:
            warn(message, stacklevel=2)
        return probabilities

    def predict(self, data: Any) -> list[str]:
        """Each sample's likeliest class."""
        return [self.classes[label] for label in self.predict_proba(data).argmax(axis=1)]

    def apply(self, cohort: Dataset) -> tuple[Floats, list[str]]:
        """The cohort's class probabilities, and any reasons to doubt them."""
        values, warnings = matched_values(cohort, self.features, self.levels, self.transform)
        n_measured = len(cohort.feature_names)
        if self.transform == "log_cpm" and n_measured < 0.9 * self.n_features_measured:
            warnings.append(
                f"The data has {n_measured} features, and the training data had "
                f"{self.n_features_measured}. Counts per million compare only over the same genes."
            )
        numeric = np.flatnonzero(self.preprocessing.n_levels == 0)
        if shift := self.training.shift_in_words(values, self.features, numeric):
            warnings.append(
                f"The scale has shifted {shift}. The predictions may be wrong: normalise the data "
                "as the training data was."
            )
        design = self.preprocessing.transform(values)
        return logistic_probabilities(design, self.weights, self.intercepts), warnings

    def save(self, path: str | Path) -> None:
        """Write the model as JSON."""
        document = {"format": FORMAT, "verdict": "panel", **vars(self)}
        document["preprocessing"] = self.preprocessing.to_json()
        document["training"] = vars(self.training)
        write_json(document, path)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Read a model.json. `NoPanelError` says why, if its study found no panel."""
        document = _read_document(path)
        try:
            parts = {part.name: document[part.name] for part in fields(cls)}
            parts["preprocessing"] = Preprocessing.from_json(parts["preprocessing"])
            parts["training"] = TrainingValues(**_as_arrays(parts["training"]))
            parts |= _as_arrays({name: parts[name] for name in ("weights", "intercepts")})
            model = cls(**parts)
            model._check_consistency()
        except (ArithmeticError, AttributeError, KeyError, TypeError, ValueError) as error:
            fault = f"it lacks {error}" if isinstance(error, KeyError) else error
            raise InputError(
                f"The model '{path}' is damaged: {fault}. Copy it again, or rerun its study."
            ) from error
        return model

    def _check_consistency(self) -> None:
        for names in (self.features, self.classes, *self.levels.values()):
            if names != list(dict.fromkeys(map(str, names))):
                raise ValueError("features, classes and levels should be lists of distinct names")
        if self.transform not in READ_OPTIONS["transform"]["enum"]:
            raise ValueError(f"there is no transform '{self.transform}'")
        if not isinstance(self.n_features_measured, int):
            raise ValueError("n_features_measured is not a count")
        constants = self.preprocessing
        n_levels = [max(len(self.levels[f]), 1) if f in self.levels else 0 for f in self.features]
        if constants.n_levels.tolist() != n_levels:
            raise ValueError("n_levels does not match the features and their levels")
        width, n_classes = len(constants.feature_of_column), len(self.classes)
        shapes = {
            "weights": (self.weights, (width, n_classes)),
            "intercepts": (self.intercepts, (n_classes,)),
            "fill": (constants.fill, (len(n_levels),)),
            "mean": (constants.mean, (width,)),
            "scale": (np.where(constants.scale > 0, constants.scale, np.nan), (width,)),
            **{name: (array, (len(n_levels),)) for name, array in vars(self.training).items()},
        }
        for name, (array, shape) in shapes.items():
            if array.shape != shape or not np.isfinite(array).all():
                raise ValueError(f"'{name}' should be {' x '.join(map(str, shape))} valid numbers")


class NoPanelError(InputError):
    """A model.json that records that its study found no panel."""


def save_no_panel(reason: str, path: str | Path) -> None:
    write_json({"format": FORMAT, "verdict": "no panel", "reason": reason}, path)


def write_json(document: dict[str, Any], path: str | Path) -> None:
    text = json.dumps(document, indent=1, allow_nan=False, default=lambda array: array.tolist())
    with replacing(path) as draft:
        draft.write_text(text + "\n", encoding="utf-8")


def _as_arrays(lists: dict[str, Any]) -> dict[str, Floats]:
    return {name: np.array(numbers, dtype=float) for name, numbers in lists.items()}


def _read_document(path: str | Path) -> dict[str, Any]:
    try:
        document = json.loads(Path(path).read_bytes())
    except OSError as error:
        raise InputError(
            f"Cannot read the model '{path}': {error.strerror}. Give a study's "
            "results/DATASET/model.json."
        ) from error
    except (RecursionError, ValueError) as error:
        raise InputError(
            f"'{path}' is damaged, or is no model: {error}. Give a study's model.json."
        ) from error
    version = document.get("format") if isinstance(document, dict) else None
    if not isinstance(version, int) or version < 1:
        raise InputError(f"'{path}' is not a featsieve model. Give a study's model.json.")
    if version > FORMAT:
        raise InputError(
            f"The model '{path}' has format {version}, and this featsieve reads up to {FORMAT}. "
            "Upgrade featsieve."
        )
    if document.get("verdict") == "no panel":
        raise NoPanelError(f"The study behind '{path}' found no panel. {document.get('reason')}")
    return document
