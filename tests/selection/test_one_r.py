import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from ranker_support import awkward, score_alone, slow_one_r
from support import batch_of

from featsieve.errors import InputError
from featsieve.selection.rankers import one_r


@given(st.integers(0, 10_000), st.integers(2, 60), st.integers(1, 5), st.integers(1, 7))
def test_equals_brute_force(seed, n_samples, n_classes, min_bucket):
    X, y, n_levels = awkward(seed, n_samples, n_classes=n_classes)
    expected = [slow_one_r(x, y, n > 0, min_bucket) for x, n in zip(X.T, n_levels, strict=True)]
    assert score_alone("one_r", X, y, n_levels, min_bucket=min_bucket) == pytest.approx(expected)


def test_counts_beyond_sixteen_bits():
    y = (np.arange(40_000) >= 35_000).astype(int)
    X = y[:, None] * (np.arange(20) % 3)  # more features than are walked at once
    assert one_r.score(batch_of(X, y)).tolist() == [[87.5, 100, 100] * 6 + [87.5, 100]]


def test_the_floor_is_the_majority_rate_even_where_inner_folds_would_score_less():
    batch = batch_of(np.ones((24, 1)), np.arange(24) % 2)
    assert one_r.score(batch)[0, 0] == one_r.floor(batch)[0] == 50


def test_min_bucket_must_be_a_count():
    with pytest.raises(InputError, match="whole number"):
        one_r.score(batch_of([[0], [1]], [0, 1]), min_bucket=0)
