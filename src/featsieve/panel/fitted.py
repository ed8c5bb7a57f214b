"""A panel with its weights, and how samples are put on its scale."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from featsieve.data.problem import Floats, Ints
from featsieve.data.scales.amounts import Amounts
from featsieve.data.scales.arrival import arrival_scale, is_assay
from featsieve.data.scales.learning import Scaled
from featsieve.data.terms import term_values
from featsieve.panel.choice import Choice
from featsieve.panel.design import Design
from featsieve.panel.scorer import Scorer
from featsieve.panel.travel.footing import Footing
from featsieve.panel.travel.retracing import FEWEST_SAMPLES, adapted, retraced


@dataclass(frozen=True, eq=False)
class Fit:
    columns: Ints
    """The panel, best first."""
    reference_columns: Ints
    scorer: Scorer
    choice: Choice
    is_thinned: bool
    """Whether the training counts were thinned to one depth."""
    were_blanked: bool
    """Whether training values were taken away, to even out the gaps."""
    find_footing: Callable[[], Footing]
    """Most fits never need theirs."""
    cohorts: dict[int, "Fit"] = field(default_factory=dict)
    """The same model on the scale of each cohort that it was trained on."""

    @cached_property
    def footing(self) -> Footing:
        return self.find_footing()

    def variables(self, amounts: Amounts, rows: Ints, covariates: Floats) -> Floats:
        shifts = self.scorer.scale.shifts(amounts.read(rows, self.reference_columns))
        return self.scorer.variables(amounts.read(rows, self.columns), shifts, covariates)

    def terms(self, design: Design, rows: Ints) -> Floats:
        """Those rows by terms. A cohort that is new is adapted to, without its labels."""
        terms = np.empty((len(rows), len(self.scorer.terms)))
        for cohort, places in design.places_by_cohort(rows).items():
            own, fit = rows[places], self.cohorts.get(cohort, self)
            if self.cohorts and cohort not in self.cohorts and len(own) >= FEWEST_SAMPLES:
                fit = self.adapted(design.amounts, own, design.measured, design.kinds[cohort])
            variables = fit.variables(design.amounts, own, design.covariates.values[own])
            terms[places] = term_values(fit.scorer.terms, variables)
        return terms

    def predictions(self, design: Design, rows: Ints) -> Floats:
        return self.scorer.from_terms(self.terms(design, rows))

    def for_cohort(self, scaled: Scaled, rows: Ints, mix: Floats) -> "Fit":
        """On the scale of those rows, whose mix of classes is known."""
        values = scaled.read(rows, self.columns)
        scorer = retraced(self.scorer, self.footing, scaled.scale, values, mix)
        return replace(self, scorer=scorer, reference_columns=scaled.reference_columns, cohorts={})

    def adapted(self, amounts: Amounts, rows: Ints, measured: Ints, kind: str) -> "Fit":
        """On the scale of those rows, whose labels are not known."""
        few = self.reference_columns if is_assay(self.reference_columns) else self.columns[:0]
        scaled = arrival_scale(amounts, rows, measured, self.scorer.scale, few, kind)
        scorer, _ = adapted(
            self.scorer, self.footing, scaled.scale, scaled.read(rows, self.columns)
        )
        return replace(self, scorer=scorer, reference_columns=scaled.reference_columns, cohorts={})
