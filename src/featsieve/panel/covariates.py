"""Facts about the samples that are always in the model, such as age and sex, and their terms."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np

from featsieve.data.problem import Floats, Ints
from featsieve.data.terms import Term, term_values

FEWEST_VALUES_TO_BEND = 8
SAMPLES_PER_BEND = 15
FEWEST_BENDS, MOST_BENDS = 3, 8
# A bend's term is this much smaller, which makes the penalty on it ten times as strong.
BEND_SIZE = 0.3
FEWEST_GAPS = 3


@dataclass(frozen=True, eq=False)
class Covariates:
    values: Floats
    """Samples by covariates. NaN is missing, and a categorical one holds its level's number."""
    n_levels: Ints
    names: list[str] = field(default_factory=list)
    levels: dict[str, list[str]] = field(default_factory=dict)

    @classmethod
    def none(cls, n_samples: int) -> Self:
        return cls(np.empty((n_samples, 0)), np.empty(0, dtype=np.int64))

    def terms(self, rows: Ints) -> list[Term]:
        """From those rows: a term for each level, or a line that may bend at some quantiles."""
        terms: list[Term] = []
        affordable = len(rows) // SAMPLES_PER_BEND // max(int(np.sum(self.n_levels == 0)), 1)
        n_bends = min(max(affordable, FEWEST_BENDS), MOST_BENDS)
        for place, n_levels in enumerate(self.n_levels.tolist()):
            values = self.values[rows, place]
            known = values[~np.isnan(values)]
            if not len(known):
                continue
            knots, curves, sizes = (
                _level_curves(known, n_levels) if n_levels else _bent_line(known, n_bends)
            )
            raw = [Term(0, knots, heights) for heights in curves]
            seen = term_values(raw, known[:, None])
            terms += [
                Term(place, knots, (heights - own.mean()) * size / own.std())
                for heights, size, own in zip(curves, sizes, seen.T, strict=True)
                if own.std() > 1e-9
            ]
            if (n_gaps := len(values) - len(known)) >= FEWEST_GAPS:
                share = n_gaps / len(values)
                terms.append(Term(place, knots[:1], np.array([-share]), missing=1 - share))
        return terms


def _level_curves(known: Floats, n_levels: int) -> tuple[Floats, Floats, Floats]:
    """A term's size follows its level's share, so that a rare level gets a small weight."""
    shares = np.bincount(known.astype(np.int64), minlength=n_levels) / len(known)
    first = int(n_levels == 2)
    sizes = 2 * np.sqrt(shares * (1 - shares))
    return np.arange(n_levels, dtype=np.float64), np.eye(n_levels)[first:], sizes[first:]


def _bent_line(known: Floats, n_bends: int) -> tuple[Floats, Floats, Floats]:
    """The line, and for each bend what a line cannot say of it."""
    can_bend = len(np.unique(known)) >= FEWEST_VALUES_TO_BEND
    knots = np.unique(np.quantile(known, np.linspace(0, 1, 2 + n_bends * can_bend)))
    line = (knots - knots[0]) / (np.ptp(knots) or 1)
    along = np.interp(known, knots, line)
    bends = [np.abs(line - at) for at in line[1:-1]]
    bends = [each - line * np.polyfit(along, np.interp(known, knots, each), 1)[0] for each in bends]
    return knots, np.array([line, *bends]), np.array([1.0, *[BEND_SIZE] * len(bends)])
