"""What the page computes for itself: baselines, standings, rules in words and citations."""

import numpy as np
import pytest
from made_up_scores import made_up_scores

from featsieve.benchmark.classifiers.table import CLASSIFIERS, classifier
from featsieve.benchmark.comparisons import selector_t_tests
from featsieve.benchmark.rules_in_words import rules_in_words
from featsieve.data.dataset import Dataset
from featsieve.report.page.citations import Citations
from featsieve.report.page.grid_chapter import standings
from featsieve.selection.plugin import as_method
from featsieve.selection.table import ENSEMBLES, SELECTORS, selector


def test_standings_measure_from_the_best_whichever_way_a_pair_was_tested():
    scores, by_fold = made_up_scores(lead={"ensemble": 0.2, "relieff": 0.1, "none": -0.1})
    table = standings(scores, selector_t_tests(by_fold))
    assert list(table["selector"]) == ["ensemble", "relieff", "rough_set", "none"]
    rest = table[1:]
    assert list(rest["difference"]) == pytest.approx([-0.1, -0.2, -0.3], abs=0.015)
    assert ((rest["low"] < rest["difference"]) & (rest["difference"] < rest["high"])).all()


def test_rules_name_thresholds_levels_and_missing_values():
    X = np.repeat([[1.0, 0], [3, 1], [5, np.nan]], [12, 11, 10], axis=0)
    y = np.repeat([0, 1, 2], [12, 11, 10])
    y[0] = 1
    dataset = Dataset(X, y, list("ABC"), ["gene", "sex"], [""] * 33, levels={1: ["f", "m"]})
    assert rules_in_words(dataset, np.array([1, 0])).to_numpy().tolist() == [
        ["gene ≤ 2 and sex is f", "A", 12, 11, False],
        ["2 < gene ≤ 4 and sex is m", "B", 11, 11, True],
        ["gene > 4 and sex is missing", "C", 10, 10, True],
    ]
    assert rules_in_words(dataset, np.array([], dtype=int)).empty


def test_every_source_of_a_built_in_method_has_its_reference():
    citations = Citations()
    for method in [*map(selector, [*SELECTORS, *ENSEMBLES]), *map(classifier, CLASSIFIERS)]:
        citations.describe(method)
    assert any(reference.startswith("Kononenko") for reference in citations.references())


def test_a_method_is_described_as_it_was_configured():
    describe = Citations().describe
    renamed = selector("relieff", neighbours=5) | {"name": "near"}
    assert describe(renamed) == "ReliefF (here called near; neighbours = 5; Kononenko 1994)"
    pair = selector("ensemble", members=["one_r", renamed])
    assert describe(pair) == "an ensemble (of OneR and near; Vege 2012)"
    path = "sklearn.feature_selection.f_classif"
    assert describe(as_method("relieff", path, {})) == f"{path} (here called relieff)"
