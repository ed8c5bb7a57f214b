"""The answer for one dataset: a panel with its estimate, or "no panel", and why."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from featsieve.data.folds import Folds
from featsieve.data.problem import Floats
from featsieve.outcomes.classes.auc import Estimate, needs_pooling, nested_estimate
from featsieve.panel.choice import Choice, Rule, choose
from featsieve.panel.design import Design
from featsieve.panel.nested import Nested
from featsieve.panel.permutation import DESCRIPTIONS, p_value, share_of_ties

FEW_SAMPLES = 5


@dataclass(frozen=True, eq=False)
class Conclusion:
    """The choice on all samples, with the evidence for it."""

    design: Design
    rule: Rule
    folds: Folds
    nested: Nested
    choice: Choice
    estimate: Estimate
    statistics: Floats
    """The permutation test's, the true labels' first."""
    alpha: float

    @property
    def has_panel(self) -> bool:
        return p_value(self.statistics) <= self.alpha and self.estimate.auc > 0.5

    @property
    def columns(self) -> list[int]:
        return self.choice.columns.tolist() if self.has_panel else []

    @property
    def winner(self) -> tuple[str, int]:
        """The selector and k that the rule takes on all samples."""
        return self.rule.candidates(self.design.problem)[self.choice.place]

    @property
    def reason(self) -> str:
        p, (auc, low, high) = p_value(self.statistics), self.estimate
        test = f"p = {p:.3g}, {len(self.statistics) - 1} permutations"
        estimate = f"{auc:.2f} (95% interval {low:.2f} to {high:.2f})"
        if self.has_panel:
            return (
                f"The classes differ more than shuffled labels do ({test}). On new samples like "
                f"these, the panel's AUC is estimated at {estimate}."
            )
        if p <= self.alpha:
            return (
                f"The classes differ more than shuffled labels do ({test}), but the chosen panels "
                f"predicted held-out samples no better than chance: AUC {estimate}."
            )
        if (ties := share_of_ties(self.statistics)) > self.alpha:
            return (
                f"These data cannot show a signal ({test}): {ties:.0%} of the shuffles change "
                "nothing. That happens with very few samples or patients, when the batches follow "
                "the classes, and when no feature varies."
            )
        return (
            f"The classes differ no more than shuffled labels often do ({test}), so any panel "
            "could be chance. A weak signal may show with more samples."
        )

    def to_json(self, test: str) -> dict[str, Any]:
        """The contents of estimate.json. `test` names the kind of the statistics."""
        selector, k = self.winner
        return {
            "verdict": "panel" if self.has_panel else "no panel",
            "reason": self.reason,
            "selector": selector,
            "k": k,
            "features": [self.design.dataset.feature_names[column] for column in self.columns],
            "columns": self.columns,
            **self.estimate._asdict(),
            "auc_kind": "pooled" if self._is_pooled() else "fold_mean",
            "folds": self.folds.n_folds,
            "repeats": self.folds.n_repeats,
            "test": {
                "kind": test,
                "p_value": p_value(self.statistics),
                "permutations": len(self.statistics) - 1,
                "alpha": self.alpha,
                "description": DESCRIPTIONS[test],
            },
            "choice": self._choice_table(),
            "stability_selection": None,
            "notes": self._notes(test),
        }

    def _is_pooled(self) -> bool:
        return any(needs_pooling(self.folds.y, folds) for folds in self.folds.assignment)

    def _choice_table(self) -> dict[str, Any]:
        candidates = self.rule.candidates(self.design.problem)
        times_chosen = np.bincount(self.nested.chosen.ravel(), minlength=len(candidates))
        shares = times_chosen / times_chosen.sum()
        return {
            "rule": self.rule.in_words(),
            "inner_folds": self.rule.inner_folds,
            "margin": self.choice.margin,
            "candidates": [
                {"selector": name, "k": k, "auc": float(auc), "outer_share": float(share)}
                for (name, k), auc, share in zip(candidates, self.choice.aucs, shares, strict=True)
            ],
        }

    def _notes(self, test: str) -> list[str]:
        dataset, splitter = self.design.dataset, self.design.splitter
        sizes = zip(dataset.classes, np.bincount(dataset.y), strict=False)
        small = ", ".join(f"{name} ({size})" for name, size in sizes if size < FEW_SAMPLES)
        n_compared = len(self.design.comparable_rows)
        applies = {
            "The interval reaches 0.5: the classes differ, but this panel may predict no better "
            "than chance. Confirm it on new samples.": (
                self.has_panel and self.estimate.auc_low <= 0.5
            ),
            f"The AUC says little about classes with so few samples: {small}.": (bool(small)),
            "Most folds hold one class only, so the AUC pools the folds' predictions.": (
                self._is_pooled()
            ),
            "Labels were shuffled within batches, so a batch effect does not count as signal.": (
                dataset.batches is not None
            ),
            "The folds mix batches, so the estimate is for new samples from these same batches. "
            "For a new batch, set `splitter: batch`.": (
                len(set(dataset.batches or [])) > 1 and splitter != "batch"
            ),
            "Each patient counts once in the interval and in the test.": dataset.groups is not None,
            "Some patients gave more samples than others, so the test compares only the first few "
            f"of each: {n_compared} of {len(dataset.y)} samples.": (
                test == "features" and n_compared < len(dataset.y)
            ),
        }
        return [note for note, holds in applies.items() if holds]


def conclude(
    design: Design, rule: Rule, folds: Folds, nested: Nested, statistics: Floats, alpha: float
) -> Conclusion:
    """Apply the rule to all samples, and weigh the nested predictions and the permutations."""
    (choice,) = choose(design, rule, [folds.training_sets()[folds.all_samples_place]])
    estimate = nested_estimate(nested.scores, folds.y, folds.assignment, design.problem.groups)
    return Conclusion(design, rule, folds, nested, choice, estimate, statistics, alpha)
