"""Is there any signal? The true labels against shuffled ones.

Labelling 0 is the true one, and each other has a seed of its own. A statistic depends on its
labelling alone, so the labellings can be shared out over jobs in any way.

References
----------
Phipson and Smyth (2010). Permutation p-values should never be zero. Statistical Applications in
Genetics and Molecular Biology.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from featsieve.data.folds import Folds, make_folds
from featsieve.data.problem import Batch, Floats, Ints, TrainingSet
from featsieve.outcomes.classes.auc import nested_estimate
from featsieve.panel.choice import Rule
from featsieve.panel.design import Design
from featsieve.panel.nested import nested_predictions
from featsieve.runtime.progress import reporting
from featsieve.runtime.seeds import derive_seed
from featsieve.selection.rankers import kruskal_wallis

# Few strong features show in the first of these, many weak ones in the last.
TOP_COUNTS = np.array([1, 4, 16, 64, 256])

DESCRIPTIONS = {
    "features": (
        "The mean Kruskal-Wallis statistic of the 1, 4, 16, 64 and 256 features that differ most "
        "between the classes was compared with its values on shuffled labels, with the features "
        "ranked anew each time and the largest standardised mean as the test statistic."
    ),
    "nested": (
        "The nested cross-validated AUC was compared with its values on shuffled labels, with "
        "folds, selection and the choice of the panel made anew each time."
    ),
}


def feature_statistics(design: Design, seed: int, labellings: Sequence[int]) -> Floats:
    """For each labelling, the mean Kruskal-Wallis statistic of its best few, and best many.

    The model is linear, so it can predict only if some feature's level differs between classes.
    """
    rows = design.comparable_rows
    sets = [TrainingSet(rows, _labels(design, seed, number)[rows]) for number in labellings]
    top_means = reporting(_top_means, len(list(design.in_batches(sets))))
    return np.concatenate([top_means(batch) for batch in design.in_batches(sets)])


def nested_statistics(
    design: Design, rule: Rule, folds: Folds, labellings: Sequence[int]
) -> Floats:
    """For each labelling, the whole nested estimate, as a column."""
    nested_auc = reporting(partial(_nested_auc, design, rule, folds), len(labellings))
    return np.array([[nested_auc(number)] for number in labellings])


def p_value(statistics: Floats) -> float:
    """(b + 1) / (B + 1), where b of the B rows after the first are at least as extreme as it.

    A row counts by its most extreme column. All rows, the first too, are standardised alike, so
    the test is exact.

    Examples
    --------
    >>> p_value(np.array([[3.0], [1], [3], [2], [0]]))
    0.4
    """
    spread = statistics.std(axis=0)
    varies = spread > 1e-9
    if not varies.any():
        return 1.0
    extremity = ((statistics - statistics.mean(axis=0))[:, varies] / spread[varies]).max(axis=1)
    return float(np.mean(extremity >= extremity[0] - 1e-9))


def share_of_ties(statistics: Floats) -> float:
    """The share of shuffles that changed nothing. No p-value can be below it."""
    return float(np.isclose(statistics[1:], statistics[0], rtol=1e-9).all(axis=1).mean())


def _labels(design: Design, seed: int, number: int) -> Ints:
    if number == 0:
        return design.dataset.y
    return design.shuffled_labels(derive_seed(seed, "permutation", number))


def _top_means(batch: Batch) -> Floats:
    counts = np.unique(np.minimum(TOP_COUNTS, batch.problem.n_features))
    top = np.partition(kruskal_wallis.score(batch), -counts[-1], axis=1)[:, -counts[-1] :]
    return np.sort(top, axis=1)[:, ::-1].cumsum(axis=1)[:, counts - 1] / counts


def _nested_auc(design: Design, rule: Rule, stored: Folds, number: int) -> float:
    # The stored folds are stratified for the true labels, which would favour those.
    relabelled = replace(design.dataset, y=_labels(design, stored.seed, number))
    folds = make_folds(relabelled, stored.n_folds, stored.n_repeats, stored.seed, design.splitter)
    nested = nested_predictions(design, rule, folds, range(folds.n_repeats))
    return nested_estimate(nested.scores, folds.y, folds.assignment, design.problem.groups).auc
