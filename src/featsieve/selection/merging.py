"""Ways to merge several rankings of the same features into one.

References
----------
Vege (2012), Ensemble of feature selection techniques for high dimensional data: frequency, mean,
median, highest and lowest rank. Breitling et al. (2004), FEBS Letters 573: rank product.
Kolde et al. (2012), Bioinformatics 28: robust rank aggregation.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from featsieve.data.problem import Floats, Ints

Merge = Literal["frequency", "mean", "median", "highest", "lowest", "product", "robust"]


@dataclass(frozen=True)
class Ballot:
    """The features that any list holds, and their ranks."""

    columns: Ints
    ranks: Floats
    """Lists by `columns`, from 1; NaN where the list does not hold the feature."""
    n_features: int

    @classmethod
    def of(cls, lists: list[Ints], n_features: int) -> "Ballot":
        columns = np.unique(np.concatenate(lists))
        ranks = np.full((len(lists), len(columns)), np.nan)
        for row, listed in zip(ranks, lists, strict=True):
            row[np.searchsorted(columns, listed)] = np.arange(1, len(listed) + 1)
        return cls(columns, ranks, n_features)

    @property
    def count(self) -> Ints:
        return np.count_nonzero(~np.isnan(self.ranks), axis=0)

    @property
    def mean_rank(self) -> Floats:
        """Over the lists that hold the feature."""
        return np.nansum(self.ranks, axis=0) / self.count

    @property
    def full_ranks(self) -> Floats:
        """The ranks, with the features that a list leaves out tied for its remaining places."""
        unlisted = np.isnan(self.ranks)
        listed = np.count_nonzero(~unlisted, axis=1, keepdims=True)
        return np.where(unlisted, (listed + 1 + self.n_features) / 2, self.ranks)


def _robust(ballot: Ballot) -> Floats:
    """The smallest chance, over j, that j random ranks would be as good as the feature's best j."""
    from scipy.special import betainc

    quantiles = np.sort(np.nan_to_num(ballot.ranks / ballot.n_features, nan=1.0), axis=0)
    j = np.arange(1, len(quantiles) + 1)[:, None]
    return betainc(j, len(quantiles) - j + 1, quantiles).min(axis=0)


# Each gives the keys to sort a ballot by: the smaller the better, the first key first.
SORT_KEYS: dict[Merge, Callable[[Ballot], list[Floats | Ints]]] = {
    "frequency": lambda ballot: [-ballot.count, ballot.mean_rank],
    "mean": lambda ballot: [ballot.full_ranks.mean(axis=0)],
    "median": lambda ballot: [np.median(ballot.full_ranks, axis=0)],
    "highest": lambda ballot: [ballot.full_ranks.min(axis=0)],
    "lowest": lambda ballot: [ballot.full_ranks.max(axis=0)],
    "product": lambda ballot: [np.log(ballot.full_ranks).mean(axis=0).round(12)],
    "robust": lambda ballot: [_robust(ballot)],
}


def merged_order(ballot: Ballot, merge: Merge, tie_places: Ints) -> Ints:
    """Places in `ballot.columns`, best first."""
    return np.lexsort([tie_places[ballot.columns], *reversed(SORT_KEYS[merge](ballot))])
