"""A quick version of `python -m benchmarks.coverage`."""

import pandas as pd
import pytest

from benchmarks.coverage import simulate, summarise
from featsieve.panel.choice import Rule
from featsieve.selection.table import selector

RULE = Rule({"f_test": selector("f_test")}, [5, 25], inner_folds=3)


def test_without_signal_the_estimate_is_chance_and_panels_are_rare():
    figures = summarise(simulate("null", 30, RULE, repeats=1))
    assert figures["estimate"] == pytest.approx(0.5, abs=0.05)
    assert figures["announced"] <= 0.1


def test_with_signal_the_interval_covers_the_auc_on_fresh_samples():
    names = ["moderate", "unbalanced", "four_classes"]
    figures = summarise(pd.concat([simulate(name, 10, RULE, repeats=1) for name in names]))
    assert figures["coverage"] >= 0.9
    assert figures["width"] < 0.4
    assert figures["announced"] > 0.5
