import numpy as np
import pandas as pd
import pytest

from featsieve.data.arrays import as_batch, encode_labels
from featsieve.errors import InputError

Y = [0, 0, 1]
EXPECTED = [[1.5, 1], [np.nan, 2], [2.5, 3]]
BOXED = np.array([[1.5, 1], [pd.NA, 2], [2.5, 3]], dtype=object)


@pytest.mark.parametrize(
    "X",
    [
        BOXED,
        pd.DataFrame(BOXED),
        pd.DataFrame(EXPECTED).astype(object),
        np.ma.masked_equal([[1.5, 1], [-9, 2], [2.5, 3]], -9),
    ],
)
def test_numbers_stay_amounts_and_gaps_stay_missing_in_any_container(X):
    problem = as_batch(X, Y).problem
    np.testing.assert_array_equal(problem.X, EXPECTED)
    assert not problem.n_levels.any()


def test_text_and_categories_beside_boxed_numbers_are_nominal():
    X = pd.DataFrame(BOXED).assign(text=list("aba"), code=pd.Categorical([1, 2, 3]))
    assert as_batch(X, Y).problem.n_levels.tolist() == [0, 0, 2, 3]


def test_nan_among_words_is_no_class():
    classes, codes = encode_labels(["b", np.nan, "a"])
    assert (classes.tolist(), codes.tolist()) == (["a", "b"], [1, -1, 0])


def test_a_mask_of_zeros_and_ones_is_not_taken_for_column_numbers():
    with pytest.raises(InputError, match="True and False"):
        as_batch(np.eye(3), Y, nominal=[0, 0, 1])


def test_a_value_whose_square_overflows_is_refused():
    with pytest.raises(InputError, match=r"-1e\+200 at row 2, column 0"):
        as_batch([[1.0], [2.0], [-1e200]], Y)
