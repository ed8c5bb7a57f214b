"""`panel`: a few features that, between them, tell every pair of classes apart.

1. Shortlist the features that the F-test or Kruskal-Wallis rates highest.
2. Blend each one's values with its ranks, so that neither an outlier nor a skewed scale decides.
3. Estimate how they vary together within classes, keeping what stands out from sampling noise.
4. Add them one at a time, each time the one that does most for the pairs still confused.

Step 4 is in `pair_cover`. docs/panel-selector.md has the reasons and the measurements.
"""

import numpy as np

from featsieve.data.problem import Batch, Floats, Ints, Problem, TrainingSet
from featsieve.runtime.kernels import kernel
from featsieve.runtime.threads import map_threads
from featsieve.selection.measures.midranks import double_ranks
from featsieve.selection.measures.sorting import Pool, sort_columns
from featsieve.selection.model_matrix import design_of, leading_columns
from featsieve.selection.rankers import kruskal_wallis
from featsieve.selection.searches.pair_cover import Discriminant, cover_pairs
from featsieve.selection.ties import second_statistic, significant, tie_order

SHORTLIST = 2000
# A direction of shared variation is half believed at this many times the variance of noise.
NOISE_MULTIPLE = 10.0
# Added to each variance within classes (the total is 1), so that no feature looks flawless.
RIDGE = 0.5


def select(batch: Batch, k: int) -> list[Ints]:
    """Up to `k` features for each training set, in the order in which they joined the panel."""
    statistics = batch.once(second_statistic), batch.once(kruskal_wallis.score)
    tasks = zip(batch, *statistics, batch.once(tie_order), strict=True)
    return map_threads(lambda task: _panel(batch.problem, k, *task), tasks)


def _panel(
    problem: Problem, k: int, training: TrainingSet, share: Floats, h: Floats, by_share: Ints
) -> Ints:
    rank_share = h / max(len(training.rows) - 1, 1)
    merit = significant(np.maximum(share, rank_share)[by_share])
    shortlist = by_share[np.argsort(-merit, kind="stable")[:SHORTLIST]]
    design = design_of(problem, training, leading_columns(problem, training, shortlist))
    if not design.terms.size:
        return design.column_of
    terms = _blend_with_ranks(design.terms)
    return cover_pairs(_discriminant(terms, training.y), design.column_of, k)


def _blend_with_ranks(terms: Floats) -> Floats:
    """The standardised sum of each standardised term and its standardised ranks."""
    n_samples, n_terms = terms.shape
    as_features = Problem(terms, np.zeros(n_terms, dtype=np.int64), n_classes=0)
    ascending = sort_columns(as_features, Pool(np.arange(n_samples), []), slice(None))
    return _unit_variance(terms + _unit_variance(_centred_ranks(*ascending[:2])))


def _unit_variance(centred: Floats) -> Floats:
    centred /= np.sqrt(_sums_of_squares(centred) / len(centred))
    return centred


def _sums_of_squares(columns: Floats) -> Floats:
    return np.einsum("ij,ij->j", columns, columns)


@kernel
def _centred_ranks(ascending: Floats, samples: Ints) -> Floats:
    n_terms, n_samples = ascending.shape
    ranks = np.empty((n_samples, n_terms))
    doubled, one_class = np.empty(n_samples, np.int32), np.zeros(n_samples, np.int32)
    for term in range(n_terms):
        double_ranks(ascending[term], samples[term], n_samples, one_class, doubled)
        for sample in range(n_samples):
            ranks[sample, term] = (doubled[sample] - n_samples - 1) / 2
    return ranks


def _discriminant(terms: Floats, y: Ints) -> Discriminant:
    _, labels, sizes = np.unique(y, return_inverse=True, return_counts=True)
    means = (labels == np.arange(len(sizes))[:, None]) @ terms / sizes[:, None]
    degrees = max(len(y) - len(sizes), 1)
    residuals = (terms - means[labels]) / np.sqrt(degrees)
    variances = _sums_of_squares(residuals) + RIDGE
    loadings = _shared_variation(residuals, variances, degrees)
    return Discriminant(terms, sizes, means, variances, loadings)


def _shared_variation(residuals: Floats, variances: Floats, degrees: int) -> Floats:
    """Loadings whose inner products are the covariances, each principal component shrunk.

    Among thousands of features, most sample correlations are chance. Those that are real come in
    modules, which show as components far above the average.
    """
    if len(residuals) > residuals.shape[1]:
        # The same inner products, in fewer rows.
        residuals = np.asarray(np.linalg.qr(residuals, mode="r"))
    scaled = residuals / np.sqrt(variances)
    strengths, components = np.linalg.eigh(scaled @ scaled.T)
    strengths = np.maximum(strengths, 0)
    noise = max(strengths.sum() / degrees, np.finfo(float).tiny)
    belief = strengths / (strengths + NOISE_MULTIPLE * noise)
    return (components * np.sqrt(belief)).T @ residuals
