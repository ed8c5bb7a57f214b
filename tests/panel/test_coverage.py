"""A quick version of `python -m benchmarks.coverage`."""

import pandas as pd
import pytest

from benchmarks.coverage import simulate, summarise

QUICK = {"repeats": 1, "permutations": 99}


def test_without_signal_the_estimate_is_chance_and_panels_are_rare():
    figures = summarise(simulate("null", 30, **QUICK))
    assert figures["estimate"] == pytest.approx(0.5, abs=0.05)
    assert figures["announced"] <= 0.1


def test_with_signal_the_interval_covers_the_auc_on_fresh_samples():
    names = ["moderate", "unbalanced", "four_classes"]
    figures = summarise(pd.concat([simulate(name, 10, **QUICK) for name in names]))
    assert figures["coverage"] >= 0.9
    assert figures["width"] < 0.4
    assert figures["announced"] > 0.5
