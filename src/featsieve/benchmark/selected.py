"""The features that selectors chose on all samples, by name."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from featsieve.data.dataset import Dataset
from featsieve.selection.merging import Ballot
from featsieve.selection.results import Selection, Size


def selected_features(
    dataset: Dataset, selector: str, selection: Selection, k: Size, all_samples_place: int
) -> pd.DataFrame:
    """`fold_share` is the share of the training folds in which the feature was chosen too."""
    subsets = selection.subsets(k)
    columns = subsets[all_samples_place]
    in_folds = [np.isin(columns, subset) for subset in subsets[:all_samples_place]]
    table = {
        "selector": selector,
        "k": k,
        "rank": np.arange(1, len(columns) + 1),
        "feature": [dataset.feature_names[column] for column in columns],
        "fold_share": np.mean(in_folds, axis=0),
    }
    return pd.DataFrame(table)


def votes(dataset: Dataset, members: Sequence[str], ballot: Ballot, k: int) -> pd.DataFrame:
    """The thesis's table of an ensemble: each feature's ranks, their count and their mean."""
    ranks = zip(members, ballot.ranks, strict=True)
    table = {
        "k": k,
        "feature": [dataset.feature_names[column] for column in ballot.columns],
        **{f"rank_{member}": pd.array(row, dtype="Int64") for member, row in ranks},
        "count": ballot.count,
        "mean_rank": ballot.mean_rank,
        "selected": np.arange(len(ballot.columns)) < k,
    }
    # A merge of whole rankings lists nearly every feature; a frequency count never this many.
    return pd.DataFrame(table).head(k * len(members))
