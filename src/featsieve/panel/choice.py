"""The choice of a selector and a size: the smallest panel that is about as good as the best.

References
----------
Breiman, Friedman, Olshen and Stone (1984). Classification and Regression Trees, for the
one-standard-error rule.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from math import sqrt

import numpy as np

from featsieve.benchmark.classifiers import logistic
from featsieve.benchmark.classifiers.split import Split
from featsieve.data.problem import Floats, Ints, Problem, TrainingSet
from featsieve.outcomes.classes.auc import effective_size, fold_aucs
from featsieve.panel.design import Design
from featsieve.panel.model import RIDGE
from featsieve.runtime.methods import Method
from featsieve.runtime.seeds import derive_seed
from featsieve.runtime.threads import map_threads
from featsieve.selection.engine import run_selector


@dataclass(frozen=True)
class Rule:
    """The panels that compete, and how one of them is taken."""

    selectors: dict[str, Method]
    ks: Sequence[int]
    tolerance: float = 0.02
    inner_folds: int = 5

    def sizes(self, problem: Problem) -> list[int]:
        return sorted({min(k, problem.n_features) for k in self.ks})

    def candidates(self, problem: Problem) -> list[tuple[str, int]]:
        """Each selector and k, smallest first. Of two that tie, the earlier wins."""
        return [(name, k) for k in self.sizes(problem) for name in sorted(self.selectors)]

    def in_words(self) -> str:
        return (
            f"The panel is the smallest whose AUC, in cross-validation with up to "
            f"{self.inner_folds} folds, is within one standard error of the best and within "
            f"{self.tolerance:g} of it; among panels of that size, the one with the highest AUC."
        )


@dataclass(frozen=True, eq=False)
class Choice:
    """What the rule takes on one training set."""

    place: int
    """The winner's place in `Rule.candidates`."""
    columns: Ints
    """Its features, best first."""
    aucs: Floats
    """Each candidate's inner AUC. The winner's is optimistic, since it was picked for it."""
    margin: float
    """How far below the best a smaller panel was allowed to be."""


def choose(design: Design, rule: Rule, sets: Sequence[TrainingSet]) -> Iterator[Choice]:
    """Apply the rule to each training set, seeing nothing outside it."""
    inner = [
        design.inner_folds(training, rule.inner_folds, derive_seed(training.seed, "inner folds"))
        for training in sets
    ]
    parts = [_inner_sets(training, folds) for training, folds in zip(sets, inner, strict=True)]
    all_sets = [each for whole, own in zip(sets, parts, strict=True) for each in (whole, *own)]
    panels = candidate_panels(design, rule, all_sets)
    sizes = np.array([k for _, k in rule.candidates(design.problem)])
    for training, folds, own in zip(sets, inner, parts, strict=True):
        whole_panels, *inner_panels = islice(panels, 1 + len(own))
        aucs, margin = np.full(len(sizes), 0.5), 0.0
        if own:
            aucs = _inner_aucs(design.problem, training, folds, own, inner_panels)
            margin = min(rule.tolerance, _standard_error(design.problem, training, aucs.max()))
        place = smallest_good_enough(aucs, sizes, margin)
        yield Choice(place, whole_panels[place], aucs, margin)


def smallest_good_enough(aucs: Floats, sizes: Ints, margin: float) -> int:
    """The best candidate of the smallest size that comes within `margin` of the best of all.

    Examples
    --------
    >>> smallest_good_enough(np.array([0.7, 0.89, 0.88, 0.9]), np.array([5, 10, 10, 25]), 0.02)
    1
    """
    size = sizes[aucs >= aucs.max() - margin - 1e-12].min()
    return int(np.where(sizes == size, aucs.round(12), -1).argmax())


def candidate_panels(
    design: Design, rule: Rule, sets: Sequence[TrainingSet]
) -> Iterator[list[Ints]]:
    """For each training set, the columns of each of the rule's candidates."""
    ks, candidates = rule.sizes(design.problem), rule.candidates(design.problem)
    for batch in design.in_batches(sets):
        selections = {name: run_selector(each, batch, ks) for name, each in rule.selectors.items()}
        # Copies, since a view would keep the whole ranking in memory.
        panels = [list(map(np.copy, selections[name].subsets(k))) for name, k in candidates]
        del selections
        yield from map(list, zip(*panels, strict=True))


def panel_scores(problem: Problem, training: TrainingSet, test_rows: Ints, columns: Ints) -> Floats:
    """The test rows' class probabilities, from the kind of model that model.json holds."""
    return logistic.classify(Split(problem, training, test_rows, np.sort(columns)), RIDGE)


def _inner_sets(training: TrainingSet, folds: Ints) -> list[TrainingSet]:
    """None if there is just one class or one patient: then every candidate counts as chance."""
    if folds.max() == 0 or np.ptp(training.y) == 0:
        return []
    return [
        TrainingSet(
            training.rows[folds != fold],
            training.y[folds != fold],
            derive_seed(training.seed, "inner", fold),
        )
        for fold in range(folds.max() + 1)
    ]


def _inner_aucs(
    problem: Problem,
    training: TrainingSet,
    folds: Ints,
    inner_sets: list[TrainingSet],
    inner_panels: list[list[Ints]],
) -> Floats:
    scores = np.empty((len(inner_panels[0]), len(folds), problem.n_classes))
    for fold, (inner, panels) in enumerate(zip(inner_sets, inner_panels, strict=True)):
        is_test = folds == fold
        predict = partial(panel_scores, problem, inner, training.rows[is_test])
        scores[:, is_test] = map_threads(predict, panels)
    return fold_aucs(scores, training.y, folds).mean(axis=-1)


def _standard_error(problem: Problem, training: TrainingSet, auc: float) -> float:
    groups = None if problem.groups is None else problem.groups[training.rows]
    return sqrt(max(auc * (1 - auc), 0) / effective_size(auc, training.y, groups))
