"""Pawlak's approximations of a set of samples, on a table of discrete values.

Z. Pawlak (2002), "Rough set theory and its applications", Journal of Telecommunications and
Information Technology.
"""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from featsieve.data.problem import Bools, Ints
from featsieve.errors import InputError
from featsieve.selection.rough.boundary import Boundary, as_table


def positive_region(table: ArrayLike, y: ArrayLike) -> Bools:
    """The samples whose values settle their class.

    Parameters
    ----------
    table : array or DataFrame, samples by features
        Discrete values of any type. A missing value equals another missing value.
    y : array
        Each sample's class.

    Returns
    -------
    array of bool
        True where all samples with the same values have the same class.

    Examples
    --------
    >>> positive_region([["low"], ["mid"], ["mid"], ["high"]], ["well", "well", "ill", "ill"])
    array([ True, False, False,  True])
    """
    features, classes = pd.DataFrame(table), _numbered(pd.Series(y))
    if len(features) != len(classes):
        raise InputError(
            f"The table has {len(features)} rows, but {len(classes)} samples are labelled. "
            "Give the table a row for each sample."
        )
    codes = np.empty(features.shape, dtype=np.int32)
    for column, (_, values) in enumerate(features.items()):
        codes[:, column] = _numbered(values)
    is_certain = np.ones(len(classes), dtype=bool)
    is_certain[Boundary.without_features(classes).narrowed(as_table(codes)).rows] = False
    return is_certain


def lower_approximation(table: ArrayLike, concept: ArrayLike) -> Bools:
    """The samples that surely belong to the concept.

    Parameters
    ----------
    table : array or DataFrame, samples by features
        Discrete values of any type. A missing value equals another missing value.
    concept : array of bool
        True for each member, such as ``y == "tumour"``.

    Returns
    -------
    array of bool
        True where every sample with the same values is a member.

    Examples
    --------
    >>> lower_approximation([["low"], ["mid"], ["mid"], ["high"]], [False, False, True, True])
    array([False, False, False,  True])
    """
    return _members(concept) & ~boundary_region(table, concept)


def upper_approximation(table: ArrayLike, concept: ArrayLike) -> Bools:
    """The samples that may belong to the concept.

    True where some sample with the same values is a member. The arguments are those of
    `lower_approximation`.

    Examples
    --------
    >>> upper_approximation([["low"], ["mid"], ["mid"], ["high"]], [False, False, True, True])
    array([False,  True,  True,  True])
    """
    return _members(concept) | boundary_region(table, concept)


def boundary_region(table: ArrayLike, concept: ArrayLike) -> Bools:
    """The samples that the table can place neither inside nor outside the concept.

    True in `upper_approximation` but not in `lower_approximation`, whose arguments it takes.

    Examples
    --------
    >>> boundary_region([["low"], ["mid"], ["mid"], ["high"]], [False, False, True, True])
    array([False,  True,  True, False])
    """
    return ~positive_region(table, _members(concept))


def _members(concept: ArrayLike) -> Bools:
    members = np.asarray(concept)
    if members.dtype != bool:
        raise InputError(
            f"The concept holds {members.dtype} values. Give True or False for each sample, "
            "such as y == 'tumour'."
        )
    return members


def _numbered(values: pd.Series) -> Ints:
    return pd.factorize(values)[0]
