"""A model's intercept, slope and threshold, fitted again on a new cohort's labels."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from featsieve.data.dataset import Dataset
from featsieve.data.folds import fitting_fold_count
from featsieve.data.problem import Floats, Ints
from featsieve.data.resampling import stratified_folds
from featsieve.data.terms import term_values
from featsieve.errors import InputError
from featsieve.panel.deployment.matching import matched_variables
from featsieve.panel.scorer import Scorer

if TYPE_CHECKING:
    from featsieve.panel.deployment.model import PanelModel

N_FOLDS, FEWEST_OF_A_CLASS = 5, 5
RIDGE = np.array([1.0])


def recalibrated(
    model: "PanelModel", cohort: Dataset, y: Ints
) -> tuple["PanelModel", Floats, Ints]:
    """The model from all labels, and each sample's prediction and call without its own label.

    `y` has each sample's place in the model's classes, or -1.
    """
    if model.scorer.outcome.name != "classes" or model.cohorts:
        raise InputError("--recalibrate takes a model of classes, and one cohort at a time.")
    rows = np.flatnonzero(y >= 0)
    if (sizes := np.bincount(y[rows], minlength=len(model.classes))).min() < FEWEST_OF_A_CLASS:
        raise InputError(
            f"--recalibrate takes {FEWEST_OF_A_CLASS} labelled samples of each class, and "
            f"'{model.classes[sizes.argmin()]}' has {sizes.min()}. Name the labels with --target, "
            "or use --adapt alone."
        )
    variables = matched_variables(cohort, model.needs, model.scorer)[0]
    final = _fitted(model.scorer, variables[rows], y[rows])
    predictions = final.predictions(variables)
    calls, groups = final.outcome.calls(predictions), cohort.subset(rows, "").problem.groups
    folds = stratified_folds(y[rows], min(N_FOLDS, fitting_fold_count(y[rows], groups)), 0, groups)
    for is_test in folds == np.unique(folds)[:, None]:
        own = _fitted(model.scorer, variables[rows[~is_test]], y[rows[~is_test]])
        predictions[rows[is_test]] = own.predictions(variables[rows[is_test]])
        calls[rows[is_test]] = own.outcome.calls(predictions[rows[is_test]])
    return replace(model, scorer=final, footing=None), predictions, calls


def _fitted(scorer: Scorer, variables: Floats, y: Ints) -> Scorer:
    """A model whose terms are the old scores, folded back into the weights."""
    scores = term_values(scorer.terms, variables) @ scorer.weights
    centre, spread = scores.mean(axis=0), scores.std(axis=0).max() or 1
    terms, widths = ((scores - centre) / spread).T, np.array([0, len(centre)])
    fitted = scorer.outcome.fit_path(terms, y, widths, RIDGE, is_final=True)[0, 1]
    slopes = fitted[1:] / spread
    new = replace(scorer, weights=scorer.weights @ slopes, intercepts=fitted[0] - centre @ slopes)
    return replace(new, outcome=scorer.outcome.tuned(new.predictions(variables), y))
