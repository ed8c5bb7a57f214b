import numpy as np
import pytest

from featsieve import InputError

COUNTS = "id,f,g,sex,class\ns1,1,3,m,a\ns2,0,7,f,b\ns3,NA,15,m,a\n"


def test_log2_leaves_levels_and_gaps_alone(read):
    expected = [[1, 2, 1], [0, 3, 0], [np.nan, 4, 1]]
    dataset = read(COUNTS, transform="log2")
    np.testing.assert_array_equal(dataset.X, expected)
    assert dataset.transform == "log2"


def test_log_cpm_scales_each_sample_by_its_own_total(read):
    X = read(COUNTS, transform="log_cpm").X
    np.testing.assert_allclose(2 ** X[:, :2] - 1, [[250e3, 750e3], [0, 1e6], [np.nan, 1e6]])
    np.testing.assert_array_equal(read(COUNTS.replace("7", "900"), transform="log_cpm").X[0], X[0])


def test_values_that_cannot_be_transformed_are_named(read):
    with pytest.raises(InputError, match="'g' is -7 in sample 's2'"):
        read(COUNTS.replace("7", "-7"), transform="log2")
    with pytest.raises(InputError, match="'s2' has no counts"):
        read(COUNTS.replace("7", "0"), transform="log_cpm")
