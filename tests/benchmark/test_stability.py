from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from featsieve.benchmark.stability import stability


def test_worked_example():
    found = stability([[0, 1], [0, 2], [0, 1], [0, 1, 3]], 5)
    assert found.value == pytest.approx(0.393939, abs=1e-6)
    assert found.variance == pytest.approx(0.0275524, abs=1e-7)
    margin = 1.959964 * 0.0275524**0.5
    assert (found.low, found.high) == pytest.approx((0.393939 - margin, 0.393939 + margin), 1e-4)


def test_equal_subsets_in_any_order_are_wholly_stable():
    assert stability([[3, 7], [7, 3], [3, 7]], 500_000) == pytest.approx((1, 0, 1, 1))


@given(st.integers(0, 10_000), st.integers(1, 11), st.integers(2, 8))
def test_equals_kunchevas_index_when_sizes_are_equal(seed, k, n_sets):
    rng, p = np.random.default_rng(seed), 12
    subsets = [rng.permutation(p)[:k] for _ in range(n_sets)]
    shared = np.array([len(set(a) & set(b)) for a, b in combinations(subsets, 2)])
    kuncheva = np.mean((shared * p - k * k) / (k * (p - k)))
    assert stability(subsets, p).value == pytest.approx(kuncheva)


def test_interval_covers_the_true_value():
    rng = np.random.default_rng(0)
    chance = np.r_[np.full(5, 0.8), np.full(45, 0.1)]
    truth = 1 - np.mean(chance * (1 - chance)) / (chance.mean() * (1 - chance.mean()))
    covered = 0
    for _ in range(300):
        found = stability([np.flatnonzero(row) for row in rng.random((60, 50)) < chance], 50)
        covered += found.low <= truth <= found.high
    assert 0.9 < covered / 300 < 0.99


@pytest.mark.parametrize("subsets", [[], [[0]], [[], []], [[0, 1, 2], [2, 1, 0]]])
def test_undefined_cases_are_nan(subsets):
    assert np.isnan(stability(subsets, 3)).all()
