"""A random forest's mean decrease in Gini impurity, from scikit-learn.

Breiman (2001), "Random forests". A nominal feature gets the sum over its levels.
"""

import numpy as np
from sklearn.ensemble import RandomForestClassifier

from featsieve.data.problem import Batch, Floats
from featsieve.errors import InputError
from featsieve.runtime.seeds import derive_seed
from featsieve.runtime.threads import thread_count
from featsieve.selection.model_matrix import designs


def score(batch: Batch, trees: int = 500) -> Floats:
    """Each feature's importance in a forest of `trees` trees. A row sums to 1."""
    if trees < 1:
        raise InputError(f"forest_importance needs at least 1 tree, not {trees}.")
    scores = np.zeros((len(batch), batch.problem.n_features))
    for row, (training, design) in zip(scores, designs(batch), strict=True):
        if design.terms.size:
            seed = derive_seed(training.seed, "forest_importance")
            forest = RandomForestClassifier(trees, random_state=seed, n_jobs=thread_count())
            forest.fit(design.terms, training.y)
            np.add.at(row, design.column_of, forest.feature_importances_)
    return scores
