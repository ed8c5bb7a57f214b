"""What the record is made from."""

from dataclasses import dataclass

import pandas as pd

from featsieve.data.problem import Floats
from featsieve.runtime.tsv import read_tsv
from featsieve.selection.results import Ranking, load_selection


@dataclass(frozen=True, eq=False)
class Entry:
    """The results on one dataset that replicates a paper, a field for each of its tables."""

    paper: str
    dataset: str
    """Its name in the catalogue, and so in the printed tables."""
    feature_scores: dict[str, Floats]
    """Each ranker's score for each feature, on all samples."""
    scores: pd.DataFrame
    fold_scores: pd.DataFrame
    stability: pd.DataFrame
    runtimes: pd.DataFrame
    stages: pd.DataFrame | None = None
    """The rough-set selector's feature counts, if it was run."""

    def scores_under(self, protocol: str) -> pd.DataFrame:
        return self.scores[self.scores["protocol"] == protocol]

    @property
    def in_fold(self) -> pd.DataFrame:
        """Each fold's scores, with selection inside the folds."""
        return self.fold_scores[self.fold_scores["protocol"] == "in_fold"]


def read_entry(paper: str, dataset: str, tables: dict[str, str], rankings: dict[str, str]) -> Entry:
    """`tables` holds the path of each of an `Entry`'s tables, and `rankings` each ranker's file."""
    frames = {name: read_tsv(path) for name, path in tables.items()}
    # The set of all samples follows those of the folds.
    all_samples_place = frames["fold_scores"].groupby(["repeat", "fold"]).ngroups
    feature_scores = {}
    for ranker, path in rankings.items():
        ranking = load_selection(path, with_scores=True)
        assert isinstance(ranking, Ranking) and ranking.scores is not None
        feature_scores[ranker] = ranking.scores[all_samples_place]
    return Entry(paper, dataset, feature_scores, **frames)
