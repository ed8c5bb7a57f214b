"""The choice and the fit: all that is learned from one training set, from raw values to a model."""

from dataclasses import replace
from functools import partial

import numpy as np

from featsieve.data.problem import Floats, Ints, TrainingSet
from featsieve.data.scales.cohorts import ByCohort
from featsieve.data.scales.learning import Scaled
from featsieve.data.terms import Term, extended, term_values, traced
from featsieve.outcomes.manners import Manner
from featsieve.panel.choice import Choice, choose
from featsieve.panel.contenders import candidates_of, contending_panels
from featsieve.panel.design import Design
from featsieve.panel.fitted import Fit
from featsieve.panel.given import Given, covariate_weights, weigh
from featsieve.panel.scaling import scale_for
from featsieve.panel.scorer import Scorer
from featsieve.panel.travel.footing import Footing
from featsieve.panel.travel.training import informative, manners
from featsieve.runtime.seeds import derive_seed
from featsieve.selection.searches.panel.blend import Blended

CLOSE_FIT = 0.2  # as a share of the error without features
TWINS = 0.98  # a correlation


def fit_panel(
    design: Design, samples: TrainingSet, scaled: Scaled | None = None, with_metrics: bool = False
) -> Fit:
    """`scaled` is `scale_for`'s result, if it is at hand.

    `with_metrics` adds each candidate's inner metric to the choice, for people to read.
    """
    scaled, training = scaled or scale_for(design, samples), informative(design, samples)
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

    usual, *others = manners(design, training)
    best = chosen(usual)
    if others and _may_hide_signal(*best):
        best = min(best, *map(chosen, others), key=lambda each: each[0].cost)
    return _for_cohorts(design, samples, scaled, _weighed(design, training, scaled, given, *best))


def with_spares(
    design: Design, samples: TrainingSet, scaled: Scaled, fit: Fit, spares: Ints
) -> Fit:
    """The same model, with more features after the panel's. Their weights are 0."""
    training, columns = informative(design, samples), np.concatenate([fit.columns, spares])
    candidates = candidates_of(design, scaled, training.rows)._replace(manner=fit.choice.manner)
    given, terms = Given.of(design, training.rows), candidates.blended(np.sort(columns))
    wide = _weighed(design, training, scaled, given, fit.choice, columns, terms, len(spares))
    return _for_cohorts(design, samples, scaled, wide)


def _may_hide_signal(choice: Choice, columns: Ints, terms: Blended) -> bool:
    """Whether the fit is close, or its features have near twins, as the points of a spectrum do."""
    if choice.losses.min() < CLOSE_FIT or not len(columns):
        return bool(len(columns))
    places = terms.places_of(columns)[0]
    likeness = np.abs(terms.values[places] @ terms.values.T) / terms.values.shape[1]
    likeness[np.arange(len(places)), places] = 0
    return bool(np.median(likeness.max(axis=1)) > TWINS)


def _weighed(
    design: Design,
    training: TrainingSet,
    scaled: Scaled,
    given: Given,
    choice: Choice,
    columns: Ints,
    blended: Blended,
    n_spares: int = 0,
) -> Fit:
    is_numeric = design.problem.n_levels[columns] == 0
    terms, values = _traced_terms(scaled, training.rows, columns, blended)
    if choice.manner.is_straight:
        terms = [extended(term) if is_numeric[term.variable] else term for term in terms]
    if design.cohorts is None:
        features = term_values(terms, values)
    else:  # no one curve serves all cohorts
        features = blended.values[blended.places_of(columns)[0]].T.astype(np.float64)
    n_weighed = sum(term.variable < len(columns) - n_spares for term in terms)
    weights = weigh(design, training, given, features[:, :n_weighed], choice.ridge, choice.slope)
    intercepts, weights = weights[0], np.pad(weights[1:], [(0, len(terms) - n_weighed), (0, 0)])
    covariates = [t._replace(variable=t.variable + len(columns)) for t in given.covariate_terms]
    terms = [*covariates, *terms]
    scorer = Scorer(design.outcome, scaled.scale, is_numeric, terms, weights, intercepts)
    memberships, batches = (
        design.outcome.memberships(training.y),
        given.values[:, len(covariates) :],
    )
    footing = partial(
        Footing.of, features, weights, choice.gains, memberships, batches, choice.manner.is_straight
    )
    parts = scaled.parts.values() if isinstance(scaled, ByCohort) else [scaled]
    changes = any(x.is_thinned for x in parts), any(x.amounts.were_blanked for x in parts)
    fit = Fit(columns, scaled.reference_columns, scorer, choice, *changes, footing)
    return _tuned(design, training, given, fit)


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


def _tuned(design: Design, training: TrainingSet, given: Given, fit: Fit) -> Fit:
    """The folds' own intercepts differ by chance, so their gains go on top of the final ones."""
    if fit.choice.gains is None:
        return fit
    outcome, weights = design.outcome, covariate_weights(design, training, given)
    scores = given.values[:, : len(given.covariate_terms)] @ weights[1:] + weights[0]
    if design.cohorts is not None:  # each was centred, which hid its own mix of classes
        memberships = outcome.memberships(training.y)
        for places in design.places_by_cohort(training.rows).values():
            mix = memberships[places].mean(axis=0)
            scores[places] += mix @ fit.footing.means @ fit.scorer.weights
    tuned = outcome.tuned(outcome.predictions(scores + fit.choice.gains), training.y)
    return replace(fit, scorer=replace(fit.scorer, outcome=tuned))


def _for_cohorts(design: Design, samples: TrainingSet, scaled: Scaled, fit: Fit) -> Fit:
    """With curves for each cohort, and for all of them together."""
    if not isinstance(scaled, ByCohort):
        return fit
    memberships, rows = design.outcome.memberships(samples.y), samples.rows
    cohorts = {
        cohort: fit.for_cohort(scaled.part(cohort), rows[own], memberships[own].mean(axis=0))
        for cohort, own in design.places_by_cohort(rows).items()
    }
    together = fit.for_cohort(scaled.together, rows, memberships.mean(axis=0))
    return replace(together, cohorts=cohorts)
