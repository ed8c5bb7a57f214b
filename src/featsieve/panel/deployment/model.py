"""The panel's model, with the names by which it finds its values in new data."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self
from warnings import warn

import numpy as np

from featsieve.data.dataset import Dataset
from featsieve.data.folds import all_samples_seed
from featsieve.data.problem import Floats, TrainingSet
from featsieve.errors import InputError
from featsieve.panel.deployment import document
from featsieve.panel.deployment.matching import as_cohort, matched_variables
from featsieve.panel.deployment.needs import Needs
from featsieve.panel.deployment.shift import TrainingValues
from featsieve.panel.design import Design
from featsieve.panel.fit import Fit, fit_panel
from featsieve.panel.preparation import prepared
from featsieve.panel.scorer import Scorer
from featsieve.panel.settings import PanelSettings
from featsieve.panel.setup import design_of
from featsieve.runtime.json_files import write_json
from featsieve.runtime.threads import one_blas_thread


@dataclass(frozen=True, eq=False)
class PanelModel:
    """A panel of features, with all that it takes to score new samples from them.

    Examples
    --------
    >>> import pandas as pd
    >>> X = np.array([[0.0, 1], [1, 2], [0, 8], [1, 9]])
    >>> data = Dataset(X, np.array([0, 0, 1, 1]), ["normal", "tumour"], ["a", "b"], list("1234"))
    >>> model = PanelModel.fit(data, ["b"])
    >>> model.predict(pd.DataFrame({"b": [8.5, 1.5], "other": [0, 0]}))
    ['tumour', 'normal']
    """

    needs: Needs
    scorer: Scorer
    training: TrainingValues

    @property
    def features(self) -> list[str]:
        """The panel's names, best first."""
        return self.needs.features

    @property
    def classes(self) -> list[str]:
        """The columns of `predict_proba`."""
        return self.scorer.outcome.to_json()["classes"]

    @property
    def threshold(self) -> float | None:
        """The probability of the positive class from which `predict` calls it."""
        return self.scorer.outcome.to_json()["threshold"]

    @property
    def transform(self) -> str:
        """The reading option that is nearest to what each sample goes through first."""
        scale = self.scorer.scale
        return "log_cpm" if scale.kind == "counts" else "none" if scale.offset is None else "log2"

    @classmethod
    def fit(cls, dataset: Dataset, features: Sequence[str], **settings: Any) -> Self:
        """Fit the model on all of the dataset's samples, from the features of those names.

        The probabilities are calibrated as if the features had been chosen on other samples.
        """
        chosen = PanelSettings.of(**settings, k=len(features), keep=list(features))
        dataset = prepared(dataset, chosen)
        design = design_of(dataset, chosen)
        samples = TrainingSet(np.arange(len(dataset.y)), dataset.y, all_samples_seed(chosen.seed))
        with one_blas_thread():
            return cls.of(dataset, design, fit_panel(design, samples))

    @classmethod
    def of(cls, dataset: Dataset, design: Design, fit: Fit) -> Self:
        """A fit on all of the dataset's samples, with their names."""
        names, columns = dataset.feature_names, fit.columns.tolist()
        levels = {names[c]: dataset.levels[c] for c in columns if c in dataset.levels}
        needs = Needs(
            features=[names[column] for column in columns],
            covariates=design.covariates.names,
            levels=levels | design.covariates.levels,
            reference=[names[column] for column in fit.reference_columns.tolist()],
            reading={k: v for k, v in dataset.read_options.items() if k != "transform"},
            n_features_measured=len(names),
        )
        values = fit.variables(design.amounts, np.arange(len(dataset.y)), design.covariates.values)
        return cls(needs, fit.scorer, TrainingValues.of(values, design.outcome.strata(dataset.y)))

    def predict_proba(self, data: Any, force: bool = False) -> Floats:
        """Each sample's probability of each class.

        `data` is a `Dataset`, or a DataFrame with samples in rows and values like those in the
        training file. Data that would be scored wrongly raises `InputError`, unless `force` is set.
        """
        probabilities, warnings = self.apply(as_cohort(data), force)
        for message in warnings:
            warn(message, stacklevel=2)
        return probabilities

    def predict(self, data: Any, force: bool = False) -> list[str]:
        """Each sample's class: of two by the model's threshold, and else the likeliest."""
        labels = self.scorer.outcome.calls(self.predict_proba(data, force))
        return [self.classes[label] for label in labels]

    def apply(self, cohort: Dataset, force: bool = False) -> tuple[Floats, list[str]]:
        """The cohort's predictions, and any reasons to doubt them."""
        variables, faults, doubts = matched_variables(cohort, self.needs, self.scorer)
        more_faults, more_doubts = self.training.judge(
            variables, self.needs, self.scorer, cohort.sample_ids
        )
        if (faults := faults + more_faults) and not force:
            raise InputError(f"{faults[0]} To have the predictions all the same, give --force.")
        return self.scorer.predictions(variables), [*faults, *doubts, *more_doubts]

    def save(self, path: str | Path) -> None:
        """Write the model as JSON."""
        write_json(document.written(self.needs, self.scorer, self.training), path)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Read a model.json of any format. `NoPanelError` says why, if its study found no panel."""
        return cls(*document.read(path))
