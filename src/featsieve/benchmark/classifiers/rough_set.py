"""The rough-set classifier: see `rough_rules`."""

from featsieve.benchmark.classifiers.rough_rules import RoughRules
from featsieve.benchmark.classifiers.split import Split
from featsieve.data.problem import Floats


def classify(split: Split) -> Floats:
    """Each test row's class frequencies under its rule, or under the nearest rules."""
    rules = RoughRules.fit(split.problem, split.training, split.columns)
    return rules.class_scores(split.problem, split.test_rows)
