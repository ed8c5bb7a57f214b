"""FAST: cluster the features by cutting a spanning tree, and keep the best of each cluster.

Song, Ni and Wang (2013), "A fast clustering-based feature subset selection algorithm for
high-dimensional data". The tree is minimal in distance, 1 - SU, so it joins similar features.
"""

import math

import numpy as np

from featsieve.data.problem import Batch, Floats, Ints
from featsieve.selection.measures.information import Information, pair_uncertainty
from featsieve.selection.searches.relevant import search_relevant


def select(batch: Batch, threshold: float | None = None) -> list[Ints]:
    """Cluster the features with SU above `threshold`.

    Without one, of m features the best sqrt(m) log2(m) that have any SU. The work is the square of
    that number.
    """
    m = batch.problem.n_features
    most = max(int(math.sqrt(m) * math.log2(m)), 2) if threshold is None else m
    return search_relevant(
        batch, lambda table, su: _best_of_clusters(table, su[:most]), threshold or 0.0
    )


def _best_of_clusters(table: Information, su: Floats) -> list[int]:
    """Grow the tree by Prim's method, which needs only each outsider's strongest link to it."""
    outside = np.arange(len(su))
    link, strength = np.zeros_like(outside), np.full(len(su), -1.0)
    cluster = np.empty_like(outside)
    while len(outside):
        nearest = strength[outside].argmax()
        feature, outside = int(outside[nearest]), np.delete(outside, nearest)
        # An edge is cut if both its ends are closer to the class than to each other.
        is_cut = strength[feature] < min(su[feature], su[link[feature]])
        cluster[feature] = feature if is_cut else cluster[link[feature]]
        offered = pair_uncertainty(table, feature, outside)
        is_stronger = offered > strength[outside]
        strength[outside[is_stronger]], link[outside[is_stronger]] = offered[is_stronger], feature
    return sorted(np.unique(cluster, return_index=True)[1].tolist())
