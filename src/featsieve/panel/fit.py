"""The choice and the fit: all that is learned from one training set, from raw values to a model."""

from dataclasses import dataclass

import numpy as np

from featsieve.data.problem import Floats, Ints, TrainingSet
from featsieve.data.scales.amounts import Amounts
from featsieve.data.scales.learning import Scaled, learn_scale
from featsieve.data.terms import Term, extended, term_values, traced
from featsieve.outcomes.manners import MANNERS, Manner
from featsieve.outcomes.outcome import Outcome
from featsieve.panel.choice import Choice, choose
from featsieve.panel.contenders import contending_panels
from featsieve.panel.design import Design
from featsieve.panel.given import Given, covariate_weights, weigh
from featsieve.panel.scorer import Scorer
from featsieve.runtime.seeds import derive_seed
from featsieve.selection.searches.panel.blend import Blended

CLOSE_FIT = 0.2  # as a share of the error without features
TWINS = 0.98  # a correlation


@dataclass(frozen=True, eq=False)
class Fit:
    columns: Ints
    """The panel, best first."""
    reference_columns: Ints
    scorer: Scorer
    choice: Choice
    is_thinned: bool
    """Whether the training counts were thinned to one depth."""

    def variables(self, amounts: Amounts, rows: Ints, covariates: Floats) -> Floats:
        shifts = self.scorer.scale.shifts(amounts.read(rows, self.reference_columns))
        return self.scorer.variables(amounts.read(rows, self.columns), shifts, covariates)

    def predictions(self, design: Design, rows: Ints) -> Floats:
        covariates = design.covariates.values[rows]
        return self.scorer.predictions(self.variables(design.amounts, rows, covariates))


def fit_panel(
    design: Design, training: TrainingSet, scaled: Scaled | None = None, with_metrics: bool = False
) -> Fit:
    """`scaled` is `scale_for`'s result, if it is at hand.

    `with_metrics` adds each candidate's inner metric to the choice, for people to read.
    """
    scaled = scaled or scale_for(design, training)
    given = Given.of(design, training.rows)
    seed = derive_seed(training.seed, "inner folds")
    folds = design.inner_folds(training, design.settings.inner_folds, seed)
    inner = [np.flatnonzero(folds != fold) for fold in range(folds.max() + 1) if folds.any()]
    parts = [np.arange(len(folds)), *inner]

    def chosen(manner: Manner) -> tuple[Choice, Ints, Blended]:
        panels, terms = contending_panels(design, scaled, training, parts, given.values, manner)
        inner_panels = [each[1:] for each in panels]
        choice = choose(design, training, folds, inner_panels, terms, given, manner, with_metrics)
        return choice, panels[choice.selector][0][choice.size], terms

    usual, *others = MANNERS[design.outcome.name]
    choice, columns, terms = first = chosen(usual)
    if others and _may_hide_signal(*first):
        choice, columns, terms = min(first, *map(chosen, others), key=lambda each: each[0].cost)
    feature_terms, values = _traced_terms(scaled, training.rows, columns, terms)
    if choice.manner.is_straight:
        is_numeric = design.problem.n_levels[columns] == 0
        feature_terms = [extended(t) if is_numeric[t.variable] else t for t in feature_terms]
    features = term_values(feature_terms, values)
    weights = weigh(design, training, given, features, choice.ridge, choice.slope)
    covariate_terms = [
        t._replace(variable=t.variable + len(columns)) for t in given.covariate_terms
    ]
    scorer = Scorer(
        _tuned(design, training, given, choice),
        scaled.scale,
        is_numeric=design.problem.n_levels[columns] == 0,
        terms=[*covariate_terms, *feature_terms],
        weights=weights[1:],
        intercepts=weights[0],
    )
    return Fit(columns, scaled.reference_columns, scorer, choice, scaled.is_thinned)


def scale_for(design: Design, training: TrainingSet) -> Scaled:
    memberships = design.outcome.memberships(training.y)
    kind, seed = design.settings.scale, derive_seed(training.seed, "thinning")
    return learn_scale(design.amounts, training.rows, design.measured, memberships, kind, seed)


def _may_hide_signal(choice: Choice, columns: Ints, terms: Blended) -> bool:
    """Whether the fit is close, or its features have near twins, as the points of a spectrum do."""
    if choice.losses.min() < CLOSE_FIT or not len(columns):
        return bool(len(columns))
    places = terms.places_of(columns)[0]
    likeness = np.abs(terms.values[places] @ terms.values.T) / terms.values.shape[1]
    likeness[np.arange(len(places)), places] = 0
    return bool(np.median(likeness.max(axis=1)) > TWINS)


def _traced_terms(
    scaled: Scaled, rows: Ints, columns: Ints, blended: Blended
) -> tuple[list[Term], Floats]:
    """The panel's terms as curves, off which new samples can be read; and its values."""
    values, is_low = scaled.read(rows, columns), scaled.scale.gaps_are_low
    n_levels = scaled.amounts.problem.n_levels[columns].tolist()
    places, owners = blended.places_of(columns)
    terms = [
        traced(owner, values[:, owner], heights, n_levels[owner], is_low)
        for heights, owner in zip(blended.values[places], owners.tolist(), strict=True)
    ]
    return terms, values


def _tuned(design: Design, training: TrainingSet, given: Given, choice: Choice) -> Outcome:
    """The folds' own intercepts differ by chance, so their gains go on top of the final ones."""
    if choice.gains is None:
        return design.outcome
    weights = covariate_weights(design, training, given)
    base = given.values[:, : len(given.covariate_terms)] @ weights[1:] + weights[0]
    return design.outcome.tuned(design.outcome.predictions(base + choice.gains), training.y)
