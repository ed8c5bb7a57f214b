"""The decision rules of a rough-set reduct, in the data's own names."""

import numpy as np
import pandas as pd

from featsieve.benchmark.classifiers.rough_rules import Condition, RoughRules, Rule
from featsieve.data.dataset import Dataset
from featsieve.data.problem import Ints

MOST_RULES = 1000
COLUMNS = ["conditions", "class", "samples", "in_class", "certain"]


def rules_in_words(dataset: Dataset, reduct: Ints) -> pd.DataFrame:
    """The rules from all samples, those that cover most first. An empty reduct has none.

    `class` is the commonest among the `samples` that meet the conditions, `in_class` of them.
    """
    if not len(reduct):
        return pd.DataFrame(columns=COLUMNS)
    fitted = RoughRules.fit(dataset.problem, dataset.all_samples().sets[0], np.sort(reduct))
    return pd.DataFrame([_row(dataset, rule) for rule in fitted.rules(MOST_RULES)], columns=COLUMNS)


def _row(dataset: Dataset, rule: Rule) -> tuple[str, str, int, int, bool]:
    conditions = " and ".join(_in_words(dataset, condition) for condition in rule.conditions)
    counts = rule.class_counts
    commonest = dataset.classes[counts.index(max(counts))]
    return conditions, commonest, sum(counts), max(counts), rule.is_certain


def _in_words(dataset: Dataset, condition: Condition) -> str:
    name = dataset.feature_names[condition.column]
    if condition.kind == "missing":
        return f"{name} is missing"
    if condition.level is not None:
        return f"{name} is {dataset.levels[condition.column][condition.level]}"
    if condition.at_most == np.inf:
        return f"{name} > {condition.above:g}"
    if condition.above == -np.inf:
        return f"{name} ≤ {condition.at_most:g}"
    return f"{condition.above:g} < {name} ≤ {condition.at_most:g}"
