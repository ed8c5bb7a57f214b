"""The benchmark's "answers agree" must be able to say no."""

from runpy import run_path
from types import SimpleNamespace

import numpy as np
import pytest
from support import ROOT

agreement = SimpleNamespace(**run_path(str(ROOT / "benchmarks" / "agreement.py")))

# The class is a OR b. The columns are a, b, a copy of b, and noise.
A, B, NOISE = np.indices((2, 2, 2)).reshape(3, -1)
X, Y = np.column_stack([A, B, B, NOISE]).astype(float), A | B


@pytest.mark.parametrize(("error", "agrees"), [(1e-7, True), (1e-5, False), (np.nan, False)])
def test_scores(error, agrees):
    ours = np.array([0.5, 0.25 + error])
    assert agreement.same_scores(1e-6, ours, np.array([0.5, 0.25]), X, Y).agrees == agrees


@pytest.mark.parametrize("merit", ["mrmr_mi_merit", "jmi_merit", "cmim_merit"])
@pytest.mark.parametrize(
    ("theirs", "agrees"), [([0, 1], True), ([0, 2], True), ([0, 3], False), ([0], False)]
)
def test_searches_may_part_only_at_a_tie(merit, theirs, agrees):
    criterion = getattr(agreement, merit)
    verdict = agreement.same_search(criterion, np.array([0, 1]), np.array(theirs), X, Y)
    assert verdict.agrees == agrees


@pytest.mark.parametrize(("ours", "agrees"), [([0, 2], True), ([0], False), ([0, 1, 3], False)])
def test_a_reduct_keeps_the_positive_region_with_nothing_to_spare(ours, agrees):
    assert agreement.both_reducts(np.array(ours), np.array([0, 1]), X, Y).agrees == agrees
