"""The rough-set selector: an SU filter, k-means over the features, then a reduct.

R. I. Srinivas, "Feature subset selection using rough sets for high dimensional data".
"""

from featsieve.data.problem import Batch, Ints
from featsieve.selection.rough.clustering import cluster_features, representatives
from featsieve.selection.rough.filtering import filter_features
from featsieve.selection.rough.reduct import Heuristic, find_reducts


def select(
    batch: Batch,
    threshold: float = 0.0,
    clusters: int | None = None,
    heuristic: Heuristic = "significance",
) -> list[Ints]:
    """For each training set, a reduct of its clusters' representatives; perhaps empty."""
    filtered = filter_features(batch, threshold)
    numbers = cluster_features(batch, filtered, clusters)
    return find_reducts(batch, list(map(representatives, filtered, numbers)), heuristic)
