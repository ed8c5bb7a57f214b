"""Where a paper disagrees with its own tables. Nothing here depends on our results."""

from collections.abc import Iterator

import pandas as pd

from featsieve.benchmark.anova import tukey
from featsieve.benchmark.grid import has_k
from featsieve.benchmark.replication import printed
from featsieve.benchmark.significance import ALPHA
from featsieve.data.catalogue import CATALOGUE

Slip = tuple[str, str, str]
"""The place, what the paper says there, and what its figures give."""

# An average of cells that were cut off after four decimals, itself cut off there.
AVERAGE_PRECISION = 0.00015


def thesis_slips() -> pd.DataFrame:
    cells = printed.thesis_cells()
    cells = cells[has_k(cells)]
    lung_cancer = cells[cells["dataset"] == "lung_cancer"]
    return _table(*_wrong_averages(cells), *_misread_anova(lung_cancer), *_overall_lead(cells))


def rough_set_slips() -> pd.DataFrame:
    return _table(*_impossible_sizes(printed.rough_set_cells().drop_duplicates("dataset")))


def _wrong_averages(cells: pd.DataFrame) -> Iterator[Slip]:
    for _, average in printed.thesis_averages().iterrows():
        over = average[["dataset", "k", "selector", "classifier"]].dropna()
        mean = cells.loc[(cells[over.index] == over).all(axis="columns"), "printed"].mean()
        if abs(mean - average["printed"]) <= AVERAGE_PRECISION:
            continue
        table = cells[cells["table"] == average["table"]]
        leads = table.groupby("selector")["printed"].mean().idxmax() == average["selector"]
        yield (
            f"Table {average['table']}",
            f"The average of {average['selector']} is {average['printed']:.4f}.",
            f"Its cells average {mean:.4f}{', which is the best of the table' if leads else ''}.",
        )


def _misread_anova(cells: pd.DataFrame) -> Iterator[Slip]:
    means = cells.groupby("selector")["printed"].mean().sort_values()
    if means.index[0] != "gain_ratio":
        order = ", ".join(f"{name} {mean:.4f}" for name, mean in means.items())
        yield "Section 7.4.2", "gain_ratio is the worst ranker.", f"From worst to best: {order}."
    tests = tukey(cells, "printed")
    for rival in ["gain_ratio", "one_r"]:
        p = tests.loc[tests[["a", "b"]].isin(["ensemble", rival]).all(axis="columns"), "p"].item()
        if p >= ALPHA:
            says = f"The ensemble is significantly better than {rival}."
            yield "Section 7.4.2", says, f"Tukey's test gives p = {p:.2f}."


def _overall_lead(cells: pd.DataFrame) -> Iterator[Slip]:
    grid = cells.pivot(index=["dataset", "k", "classifier"], columns="selector", values="printed")
    wins = (grid["ensemble"] > grid.drop(columns="ensemble").max(axis="columns")).sum()
    leaders = [
        f"On {dataset} the best mean is {means.idxmax()}'s, {means.max():.4f}."
        for dataset, means in grid.groupby("dataset").mean().iterrows()
    ]
    yield (
        "Chapter 8",
        "The ensemble does better overall than any single ranker.",
        f"It is strictly best in {wins} of {len(grid)} settings. {' '.join(leaders)}",
    )


def _impossible_sizes(table_1: pd.DataFrame) -> Iterator[Slip]:
    # The paper counts the class as a feature.
    true_sizes = {name: (e["shape"][0], e["shape"][1] + 1) for name, e in CATALOGUE.items()}
    owners = {size: name for name, size in true_sizes.items()}
    for row in table_1.itertuples():
        n_samples, n_columns = true_sizes[row.dataset]
        if (owner := owners.get((row.samples, row.features))) != row.dataset:
            yield (
                "Table 1",
                f"{row.dataset} has {row.samples} samples and {row.features} features.",
                f"The dataset has {n_samples} samples and {n_columns - 1} features."
                + (f" The printed size is that of {owner}." if owner else ""),
            )
        # Each member of a reduct must split a block of samples that the earlier ones left whole.
        if row.subset_size >= (most := max(n_samples, row.samples)):
            yield (
                "Table 1",
                f"The subset of {row.dataset} has {row.subset_size} features.",
                f"A reduct of {most} samples or fewer has at most {most - 1}.",
            )


def _table(*slips: Slip) -> pd.DataFrame:
    return pd.DataFrame(slips, columns=["place", "says", "found"])
