"""Table 1 of Srinivas: how many features are left after each stage of the rough-set selector."""

import numpy as np

from featsieve.benchmark.classifiers.rough_rules import RoughRules
from featsieve.data.folds import Folds
from featsieve.data.problem import Ints, Problem


def stage_counts(
    problem: Problem, folds: Folds, stages: dict[str, list[Ints]]
) -> dict[str, int | float]:
    """Each stage's count on all samples, and its mean over the training folds.

    `stages` holds each stage's subsets for `folds.training_sets()`, the reducts last. `unmatched`
    is the share of test rows that meet no rule made from their fold's reduct.
    """
    whole = folds.all_samples_place
    counts: dict[str, int | float] = {"samples": len(folds.y), "features": problem.n_features}
    counts |= {stage: len(subsets[whole]) for stage, subsets in stages.items()}
    for stage, subsets in stages.items():
        counts[f"{stage}_in_fold"] = float(np.mean([len(subset) for subset in subsets[:whole]]))
    *_, reducts = stages.values()
    return counts | {"unmatched": _unmatched_share(problem, folds, reducts[:whole])}


def _unmatched_share(problem: Problem, folds: Folds, reducts: list[Ints]) -> float:
    unmatched = [
        RoughRules.fit(problem, training, np.sort(reduct)).unmatched(problem, test_rows)
        if len(reduct)
        else np.ones(len(test_rows), dtype=bool)  # no features, so no rules: it gets the priors
        for (training, test_rows), reduct in zip(folds.splits(), reducts, strict=True)
    ]
    return float(np.concatenate(unmatched).mean())
