"""Whether a fact about the samples, such as their batch, goes together with their class."""

import numpy as np

from featsieve.data.problem import Floats, Ints


def chance_of_link(levels: Ints, y: Ints, within: Ints | None = None) -> float:
    """The p-value of chi-squared between two numberings, summed over the strata `within`."""
    chi_squared, freedom = 0.0, 0
    for stratum in [slice(None)] if within is None else within == np.unique(within)[:, None]:
        sides = [np.unique(each[stratum], return_inverse=True)[1] for each in (levels, y)]
        counts = np.zeros([side.max() + 1 for side in sides])
        np.add.at(counts, tuple(sides), 1)
        expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
        chi_squared += ((counts - expected) ** 2 / expected).sum()
        freedom += (counts.shape[0] - 1) * (counts.shape[1] - 1)
    if not freedom:
        return 1.0
    from scipy.special import chdtrc

    return float(chdtrc(freedom, chi_squared))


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
