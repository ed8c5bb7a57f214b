"""Decision rules from a rough set's lower approximations and boundary.

Our reading of the "Boundary Region" classifier that Srinivas names but does not define. Training
samples that share every bin make one rule, which is certain if they are of one class.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from featsieve.data.problem import Batch, Bools, Floats, Ints, Problem, TrainingSet
from featsieve.runtime.kernels import kernel
from featsieve.runtime.threads import blocks
from featsieve.selection.measures.discretisation import Cuts, find_cuts
from featsieve.selection.rough.bins import restricted

_COLUMNS_AT_ONCE = 4096


@dataclass(frozen=True)
class Condition:
    """What a rule asks of one feature."""

    column: int
    kind: Literal["interval", "level", "missing"]
    above: float = -np.inf
    at_most: float = np.inf
    """For an interval: above < value <= at_most."""
    level: int | None = None
    """For a nominal feature: the level's number."""


@dataclass(frozen=True)
class Rule:
    conditions: tuple[Condition, ...]
    class_counts: tuple[int, ...]
    """The training samples of each class that meet all the conditions."""

    @property
    def is_certain(self) -> bool:
        """True in a class's lower approximation, False in the boundary."""
        return max(self.class_counts) == sum(self.class_counts)


@dataclass(frozen=True, eq=False)
class RoughRules:
    """The rules of one training set.

    Examples
    --------
    >>> from featsieve.data.arrays import as_batch
    >>> batch = as_batch([[0], [0], [1], [1], [1]], [0, 0, 0, 1, 1], nominal=[True])
    >>> fitted = RoughRules.fit(batch.problem, batch.sets[0], np.array([0]))
    >>> [(rule.class_counts, rule.is_certain) for rule in fitted.rules()]
    [((1, 2), False), ((2, 0), True)]
    """

    columns: Ints
    cuts: Cuts
    """By place in `columns`. An uncut feature is in no rule."""
    bins: Ints
    """Rules by cut features."""
    class_counts: Ints
    """Rules by classes."""

    @classmethod
    def fit(cls, problem: Problem, training: TrainingSet, columns: Ints) -> "RoughRules":
        part = restricted(problem, columns)
        [cuts] = find_cuts(Batch(part, [training]))
        table = _bins(cuts, part, training.rows)
        numbers: dict[bytes, int] = {}
        rule_of_row = np.array([numbers.setdefault(row.tobytes(), len(numbers)) for row in table])
        class_counts = np.zeros((len(numbers), problem.n_classes), dtype=np.int64)
        np.add.at(class_counts, (rule_of_row, training.y), 1)
        first_rows = np.unique(rule_of_row, return_index=True)[1]
        return cls(columns, cuts, table[first_rows], class_counts)

    def class_scores(self, problem: Problem, rows: Ints) -> Floats:
        """Class frequencies under each row's rule; failing one, under all the nearest rules."""
        votes, _ = self._nearest(problem, rows)
        return votes / votes.sum(axis=1, keepdims=True)

    def unmatched(self, problem: Problem, rows: Ints) -> Bools:
        """True for each row that matches no rule."""
        return self._nearest(problem, rows)[1] > 0

    def rules(self, most: int | None = None) -> list[Rule]:
        """The rules, those that cover most samples first."""
        places = np.flatnonzero(self.cuts.n_bins > 1).tolist()
        return [
            Rule(
                tuple(map(self._condition, places, self.bins[rule].tolist())),
                tuple(self.class_counts[rule].tolist()),
            )
            for rule in np.argsort(-self.class_counts.sum(axis=1), kind="stable")[:most]
        ]

    def _condition(self, place: int, code: int) -> Condition:
        column = int(self.columns[place])
        if code == self.cuts.n_bins[place]:
            return Condition(column, "missing")
        if self.cuts.n_levels[place]:
            return Condition(column, "level", level=code)
        edges = [-np.inf, *self.cuts.of(place).tolist(), np.inf]
        return Condition(column, "interval", edges[code], edges[code + 1])

    def _nearest(self, problem: Problem, rows: Ints) -> tuple[Ints, Ints]:
        """For each row, the nearest rules' class counts, and how many conditions it fails."""
        table = _bins(self.cuts, restricted(problem, self.columns), rows)
        votes = np.zeros((len(rows), self.class_counts.shape[1]), dtype=np.int64)
        n_failed = np.full(len(rows), table.shape[1], dtype=np.int64)
        _pool_nearest(table, self.bins, self.class_counts, votes, n_failed)
        return votes, n_failed


def _bins(cuts: Cuts, problem: Problem, rows: Ints) -> Ints:
    """Rows by cut features, in the narrowest type, as there may be very many."""
    columns = np.flatnonzero(cuts.n_bins > 1)
    table = np.empty((len(rows), len(columns)), np.min_scalar_type(cuts.n_bins.max(initial=0)))
    for part in blocks(len(columns), _COLUMNS_AT_ONCE):
        table[:, part] = cuts.encode(problem, rows, columns[part]).T
    return table


@kernel
def _pool_nearest(table: Ints, rules: Ints, class_counts: Ints, votes: Ints, least: Ints) -> None:
    for row in range(len(table)):
        for rule in range(len(rules)):
            n_failed = 0
            for column in range(table.shape[1]):
                n_failed += table[row, column] != rules[rule, column]
            if n_failed <= least[row]:
                as_near = n_failed == least[row]
                least[row] = n_failed
                for label in range(votes.shape[1]):
                    votes[row, label] = as_near * votes[row, label] + class_counts[rule, label]
