"""From a fit on all samples, which has numbers, to the model that is saved, which has names."""

import numpy as np

from featsieve.data.dataset import Dataset
from featsieve.data.labels import strata_of
from featsieve.data.terms import term_values
from featsieve.panel.deployment.model import PanelModel
from featsieve.panel.deployment.needs import Needs
from featsieve.panel.deployment.shift import TrainingValues
from featsieve.panel.design import Design
from featsieve.panel.fit import Fit
from featsieve.panel.travel.footing import Footing


def model_of(dataset: Dataset, design: Design, fit: Fit) -> PanelModel:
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
    is_feature = [term.variable < len(columns) for term in fit.scorer.terms]
    terms, footing = term_values(fit.scorer.terms, values) * is_feature, None
    if (gains := fit.choice.gains) is not None:
        memberships = design.outcome.memberships(dataset.y)
        batches = design.batch_terms(np.arange(len(terms)))
        footing = Footing.of(terms, fit.scorer.weights, gains, memberships, batches)
    training = TrainingValues.of(values, strata_of(dataset.y))
    return PanelModel(needs, fit.scorer, training, footing)
