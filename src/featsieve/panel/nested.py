"""Nested cross-validation: each outer fold is predicted by a choice that never saw it.

References
----------
Varma and Simon (2006). Bias in error estimation when using cross-validation for model selection.
BMC Bioinformatics.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from featsieve.data.folds import Folds
from featsieve.data.problem import Floats, Ints
from featsieve.panel.choice import Rule, choose, panel_scores
from featsieve.panel.design import Design
from featsieve.runtime.progress import reporting


@dataclass(frozen=True, eq=False)
class Nested:
    """The outer folds' results. Each array has a row for each repeat."""

    scores: Floats
    """Out-of-fold probabilities, samples by classes."""
    chosen: Ints
    """Each fold's choice, as a place in `Rule.candidates`."""
    columns: Ints
    """Each fold's panel, filled up with -1."""

    def save(self, path: str | Path) -> None:
        np.savez(path, allow_pickle=False, **vars(self))

    @classmethod
    def load(cls, paths: Iterable[str | Path]) -> "Nested":
        """Join the files of several repeats."""
        parts = [dict(np.load(path)) for path in paths]
        return cls(**{name: np.concatenate([part[name] for part in parts]) for name in parts[0]})


def nested_predictions(design: Design, rule: Rule, folds: Folds, repeats: Iterable[int]) -> Nested:
    """Make the whole choice in each training fold of those repeats, and predict its test fold."""
    problem, repeats = design.problem, list(repeats)
    shape = (len(repeats), folds.n_folds)
    splits = {(run, fold): folds.split(repeats[run], fold) for run, fold in np.ndindex(shape)}
    choices = choose(design, rule, [training for training, _ in splits.values()])
    nested = Nested(
        scores=np.empty((len(repeats), len(folds.y), problem.n_classes)),
        chosen=np.empty(shape, dtype=np.int64),
        columns=np.full((*shape, max(rule.sizes(problem))), -1),
    )
    next_choice = reporting(next, len(splits))
    for (run, fold), (training, test_rows) in splits.items():
        choice = next_choice(choices)
        nested.scores[run, test_rows] = panel_scores(problem, training, test_rows, choice.columns)
        nested.chosen[run, fold] = choice.place
        nested.columns[run, fold, : len(choice.columns)] = choice.columns
    return nested
