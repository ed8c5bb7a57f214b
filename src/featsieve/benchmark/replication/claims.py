"""Each paper's headline claims, judged on one dataset with selection inside the folds."""

import pandas as pd

from featsieve.benchmark.grid import has_k, mean_table
from featsieve.benchmark.replication import rough_sets, thesis
from featsieve.benchmark.replication.entry import Entry
from featsieve.benchmark.replication.verdicts import Verdict, by_interval, by_ratio, by_t_test
from featsieve.selection.table import THESIS_RANKERS

RIVAL_CLASSIFIERS = ["naive_bayes", "ib1", "c45"]
SUBSET_RIVALS = ["cfs", "fcbf", "fast"]
RIVAL_SELECTORS = [*SUBSET_RIVALS, "cmim"]  # CMIM is told its size, so it is no rival in that
NO_FIGURE = "The paper gives no figure."


def thesis_claims(entry: Entry) -> pd.DataFrame:
    cells, in_fold = thesis.printed_cells(entry.dataset), entry.in_fold
    means = cells.groupby("selector")["printed"].mean()
    best_single = means[THESIS_RANKERS].idxmax()
    selecting = in_fold["selector"].isin([*THESIS_RANKERS, "ensemble"])
    pooled = in_fold.assign(selector=in_fold["selector"].mask(selecting, "with selection"))
    with_selection = cells.loc[has_k(cells), "printed"].mean()
    return _table(
        (
            "The ensemble beats each single ranker",
            f"Mean AUC: ensemble {means['ensemble']:.3f}, {best_single} {means[best_single]:.3f}.",
            by_t_test(_by_fold(in_fold, "selector", "auc"), "ensemble", THESIS_RANKERS, "AUC"),
        ),
        (
            "The ensemble is more stable than each single ranker",
            NO_FIGURE,
            by_interval(entry.stability, "ensemble", THESIS_RANKERS),
        ),
        (
            "Selection helps",
            f"Mean AUC: {with_selection:.3f} with selection, {means['none']:.3f} without.",
            by_t_test(_by_fold(pooled, "selector", "auc"), "with selection", ["none"], "AUC"),
        ),
    )


def rough_set_claims(entry: Entry) -> pd.DataFrame:
    cells, in_fold = rough_sets.printed_cells(entry.dataset), entry.in_fold
    table_2 = ", ".join(f"{row.classifier} {row.accuracy:.3f}" for row in cells.itertuples())
    on_reducts = _by_fold(in_fold[in_fold["selector"] == "rough_set"], "classifier", "accuracy")
    selectors = _by_fold(
        in_fold[in_fold["classifier"].isin(RIVAL_CLASSIFIERS)], "selector", "accuracy"
    )
    measure = "accuracy with naive_bayes, ib1 and c45"
    sizes = entry.scores_under("in_fold").groupby("selector")["n_features"].mean()
    seconds = entry.runtimes.set_index("selector")["cpu_seconds"]
    return _table(
        (
            "The rough-set classifier is the most accurate",
            f"Accuracy: {table_2}.",
            by_t_test(on_reducts, "rough_set", RIVAL_CLASSIFIERS, "accuracy on the reducts"),
        ),
        ("Selection helps", NO_FIGURE, by_t_test(selectors, "rough_set", ["none"], measure)),
        (
            "The rough-set selector gives the best accuracy",
            NO_FIGURE,
            by_t_test(selectors, "rough_set", RIVAL_SELECTORS, measure),
        ),
        (
            "The rough-set selector gives the smallest subsets",
            f"{cells['subset_size'].iloc[0]} features, and no figure for a rival.",
            by_ratio(sizes, "rough_set", SUBSET_RIVALS, "Mean subset size over the folds"),
        ),
        (
            "The rough-set selector is the fastest",
            NO_FIGURE,
            by_ratio(seconds, "rough_set", RIVAL_SELECTORS, "Warm CPU seconds on all samples"),
        ),
    )


def _by_fold(fold_scores: pd.DataFrame, factor: str, value: str) -> pd.DataFrame:
    return mean_table(fold_scores, ["repeat", "fold"], factor, value)


def _table(*claims: tuple[str, str, Verdict]) -> pd.DataFrame:
    rows = [(claim, in_print, *finding) for claim, in_print, finding in claims]
    return pd.DataFrame(rows, columns=["claim", "printed", *Verdict._fields])
