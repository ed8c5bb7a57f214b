"""A model for a cohort that lacks some of the panel, and what that costs."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from itertools import chain
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from featsieve.data.notes import listed
from featsieve.data.problem import Floats
from featsieve.errors import InputError, suggest
from featsieve.panel.deployment.format_1 import numbers
from featsieve.panel.deployment.shift import TrainingValues
from featsieve.panel.travel.refitting import refitted, share_lost

if TYPE_CHECKING:
    from featsieve.panel.deployment.model import PanelModel

REMEDIES = ("substitute", "refit")
MOST_LOST = 0.6


@dataclass(frozen=True, eq=False)
class Fallback:
    model: "PanelModel"
    """The same model with the substitutes among its features, at weights of 0."""
    substitutes: dict[str, list[str]]
    """For each of the panel's features, the best first."""
    covariance: Floats
    """Of that model's terms, within cohorts."""
    lost: Floats
    metrics: Floats
    """The held-out metric where the folds' models lost those shares of their scores' variance."""

    def without(self, available: Collection[str], remedy: str) -> tuple["PanelModel", str]:
        """The model on the `available` features, and what was done in words."""
        absent = [name for name in self.substitutes if name not in available]
        stand_ins = {
            name: next(filter(available.__contains__, self.substitutes[name]), None)
            for name in (absent if remedy == "substitute" else [])
        }
        features = [name for name in self.substitutes if name in available]
        features += dict.fromkeys(filter(None, stand_ins.values()))
        needs, scorer = self.model.needs, self.model.scorer
        owners = [needs.variables[term.variable] for term in scorer.terms]
        is_kept = np.isin(owners, [*features, *needs.covariates])
        weights = refitted(scorer.weights, self.covariance, is_kept)
        lost = share_lost(scorer, weights, self.covariance)
        if not features or lost > MOST_LOST:
            raise InputError(
                f"Without {listed(absent, 5)}, {lost:.0%} of what the panel says is lost, which is "
                "too much. Train on the features that this file has: give it to --only."
            )
        swaps = [f"{new} stands in for {old}" for old, new in stand_ins.items() if new]
        said = (
            f"The model was refitted without {listed(absent, 10)}"
            f"{'; ' if swaps else ''}{', '.join(swaps)}. That loses {lost:.0%} of its scores' "
            f"variance. On the training data's held-out folds, such a loss took the estimate from "
            f"{self.metrics[0]:.3f} to {np.interp(lost, self.lost, self.metrics):.3f}."
        )
        return narrowed(self.model, features, weights), said

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"model": self.model.to_json(), "covariance": self.covariance.round(4)}

    @classmethod
    def from_json(cls, given: dict[str, Any], build: Callable[[Any], "PanelModel"]) -> Self:
        model, substitutes = build(given["model"]), dict(given["substitutes"])
        if not set(model.features).issuperset([*substitutes, *chain(*substitutes.values())]):
            raise ValueError("the fallback's substitutes should be among its features")
        n_terms, n_steps = len(model.scorer.terms), len(given["lost"])
        covariance = numbers("covariance", given["covariance"], n_terms, n_terms)
        lost, metrics = (numbers(name, given[name], n_steps) for name in ("lost", "metrics"))
        return cls(model, substitutes, covariance, lost, metrics)


def limited_model(
    model: "PanelModel", available: Collection[str], remedy: str
) -> tuple["PanelModel", list[str]]:
    """The model on the `available` features, and what had to be done, in words."""
    if remedy not in REMEDIES:
        raise InputError(f"There is no remedy '{remedy}'. {suggest(remedy, REMEDIES)}")
    if all(name in available for name in model.features):
        return model, []
    if model.fallback is None:
        raise InputError(
            "This model cannot do without a feature. Use the model.json of a study that this "
            "version has run, as it was before any adapting."
        )
    limited, said = model.fallback.without(available, remedy)
    return limited, [said]


def narrowed(model: "PanelModel", features: list[str], weights: Floats) -> "PanelModel":
    """With only those features. `weights` has a row for each of the model's terms."""
    old, scorer = model.needs.variables, model.scorer
    names = [*features, *model.needs.covariates]
    levels = {name: own for name, own in model.needs.levels.items() if name in names}
    places = [old.index(name) for name in names]
    kept = [place for place, term in enumerate(scorer.terms) if term.variable in places]
    terms = [
        scorer.terms[x]._replace(variable=places.index(scorer.terms[x].variable)) for x in kept
    ]
    is_numeric = scorer.is_numeric[places[: len(features)]]
    cohorts = model.cohorts and replace(
        model.cohorts, models=[(x, narrowed(m, features, weights)) for x, m in model.cohorts.models]
    )
    return replace(
        model,
        needs=model.needs._replace(features=features, levels=levels),
        scorer=replace(scorer, is_numeric=is_numeric, terms=terms, weights=weights[kept]),
        training=TrainingValues(*(each[places] for each in vars(model.training).values())),
        footing=model.footing and replace(model.footing, means=model.footing.means[:, kept]),
        cohorts=cohorts,
    )
