"""A model on another cohort's scale: the same weights, with each feature's curve drawn anew."""

from dataclasses import replace

import numpy as np

from featsieve.data.problem import Floats, Ints
from featsieve.data.scales.scale import Scale
from featsieve.data.terms import extended, term_values, traced
from featsieve.errors import InputError
from featsieve.panel.scorer import Scorer
from featsieve.panel.travel.footing import Footing
from featsieve.panel.travel.mix import Mix, likely_mix
from featsieve.selection.searches.panel.cohorts import value_terms

FEWEST_SAMPLES = 10


def retraced(scorer: Scorer, footing: Footing, scale: Scale, values: Floats, mix: Floats) -> Scorer:
    """`values` are a cohort's samples by the features, on `scale`. `mix` is its mix of classes."""
    places, standard = _standard_terms(scorer, footing, scale, values)
    heights, terms = footing.placed(standard, mix), list(scorer.terms)
    for place in places:
        own = terms[place].variable
        term = traced(own, values[:, own], heights[:, place], 0, scale.gaps_are_low)
        terms[place] = extended(term) if footing.is_straight else term
    return replace(scorer, scale=scale, terms=terms)


def adapted(
    scorer: Scorer, footing: Footing, scale: Scale, values: Floats, known: Ints | None = None
) -> tuple[Scorer, Mix]:
    """As `retraced`, where the mix is not known. `known` has some samples' classes, and else -1."""
    if len(values) < FEWEST_SAMPLES:
        raise InputError(
            f"Adapting takes at least {FEWEST_SAMPLES} samples of the new cohort, and there are "
            f"{len(values)}. Adapt once on more of them, with --save, and then use that model."
        )
    mix = cohort_mix(scorer, footing, scale, values, known)
    return retraced(scorer, footing, scale, values, mix.shares), mix


def cohort_mix(
    scorer: Scorer, footing: Footing, scale: Scale, values: Floats, known: Ints | None = None
) -> Mix:
    scores = _standard_terms(scorer, footing, scale, values)[1] @ scorer.weights
    return likely_mix(footing, scores, np.full(len(values), -1) if known is None else known)


def _standard_terms(
    scorer: Scorer, footing: Footing, scale: Scale, values: Floats
) -> tuple[list[int], Floats]:
    """Which terms are a numeric feature's value; and samples by terms, those standardised here."""
    owners = [term.variable for term in scorer.terms]
    of_features = np.flatnonzero(scorer.is_of_feature)
    terms = np.zeros((len(values), len(owners)))
    terms[:, of_features] = term_values([scorer.terms[x] for x in of_features], values)
    numeric = np.flatnonzero(scorer.is_numeric)
    places = [owners.index(feature) for feature in numeric.tolist()]
    if places:
        own = value_terms(values[:, numeric], scale.gaps_are_low, footing.is_straight)
        terms[:, places] = own.values.T
    return places, terms
