"""Whether a fact about the samples, such as their batch, goes together with the outcome."""

import numpy as np

from featsieve.data.labels import Labels, amount_of, kind_of
from featsieve.data.problem import Floats, Ints


def chance_of_link(levels: Ints, y: Labels, within: Ints | None = None) -> float:
    """The p-value of chi-squared between levels and labels, summed over the strata `within`."""
    chi_squared, freedom = 0.0, 0
    link = _link_to_classes if kind_of(y) == "classes" else _link_to_amounts
    for stratum in [slice(None)] if within is None else within == np.unique(within)[:, None]:
        own = link(np.unique(levels[stratum], return_inverse=True)[1], amount_of(y[stratum]))
        chi_squared, freedom = chi_squared + own[0], freedom + own[1]
    if not freedom:
        return 1.0
    from scipy.special import chdtrc

    return float(chdtrc(freedom, chi_squared))


def _link_to_classes(levels: Ints, y: Labels) -> tuple[float, int]:
    y = np.unique(y, return_inverse=True)[1]
    counts = np.zeros((levels.max() + 1, y.max() + 1))
    np.add.at(counts, (levels, y), 1)
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
    return ((counts - expected) ** 2 / expected).sum(), int(levels.max() * y.max())


def _link_to_amounts(levels: Ints, y: Labels) -> tuple[float, int]:
    if not np.ptp(y):
        return 0.0, 0
    sums = np.bincount(levels, y - y.mean())
    return (sums**2 / np.bincount(levels)).sum() / y.var(), int(levels.max())


def linked_sets(n_items: int, pairs: list[tuple[int, int]]) -> Ints:
    """Each item's set, numbered from 0, where each pair joins two sets.

    Examples
    --------
    >>> linked_sets(4, [(0, 3), (3, 2)]).tolist()
    [0, 1, 0, 0]
    """
    if not pairs:
        return np.arange(n_items)
    from scipy.sparse import coo_array, csgraph

    links = coo_array((np.ones(len(pairs)), tuple(np.transpose(pairs))), shape=(n_items, n_items))
    return csgraph.connected_components(links, directed=False)[1]


def follows_outcome(values: Floats, memberships: Floats) -> Floats | None:
    """What each sample's class predicts of `values`, less their mean. None if that may be chance.

    `memberships` is samples by classes.
    """
    centred = values - values.mean()
    expected = memberships @ np.linalg.lstsq(memberships, centred)[0]
    freedom = memberships.shape[1] - 1
    # The 5% point of chi-squared, by Wilson and Hilferty, which spares each fit SciPy's import.
    limit = freedom and freedom * (1 - 2 / (9 * freedom) + 1.645 * (2 / (9 * freedom)) ** 0.5) ** 3
    is_clear = len(values) * (expected @ expected) > limit * (centred @ centred) > 0
    return expected if is_clear else None
