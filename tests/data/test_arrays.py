import numpy as np
import pandas as pd
import pytest
import scipy.sparse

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


def test_the_same_index_in_another_order_is_refused_and_any_other_goes_by_position():
    X, y = pd.DataFrame(EXPECTED, list("abc")), pd.Series(Y, list("abc"))
    with pytest.raises(InputError, match=r"y\.loc\[X\.index\]"):
        as_batch(X, y[::-1])
    with pytest.raises(InputError, match="groups"):
        as_batch(X, y, groups=y[::-1])
    assert next(iter(as_batch(X, pd.Series(Y)))).y.tolist() == Y


def test_a_sparse_matrix_is_read_as_its_dense_self():
    X = scipy.sparse.csr_array(np.eye(3))
    np.testing.assert_array_equal(as_batch(X, Y).problem.X, np.eye(3))
