"""Run several classifiers on one split, so that they share its preprocessing."""

from collections.abc import Sequence

from featsieve.benchmark.classifiers.split import Split
from featsieve.data.problem import Floats
from featsieve.runtime.methods import Method, implementation


def run_classifiers(methods: Sequence[Method], split: Split) -> list[Floats]:
    """Each method's class scores: test rows by classes, higher for the likelier class.

    With no columns, or only one class to learn from, every method predicts the priors.
    """
    if len(split.columns) == 0 or split.class_counts.max() == len(split.y):
        return [split.priors() for _ in methods]
    return [_classify(method, split) for method in methods]


def _classify(method: Method, split: Split) -> Floats:
    return implementation(method).classify(split, **method["params"])
