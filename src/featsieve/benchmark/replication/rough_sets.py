"""Our results beside tables 1 and 2 of Srinivas."""

import pandas as pd

from featsieve.benchmark.replication import printed
from featsieve.benchmark.replication.entry import Entry
from featsieve.benchmark.tables import accuracy_before_and_after


def printed_cells(dataset: str) -> pd.DataFrame:
    """The paper's row of that name, with accuracy as a share like ours, not in percent."""
    cells = printed.rows_of(dataset, printed.rough_set_cells())
    return cells.assign(accuracy=cells["accuracy"] / 100)


def sizes(entry: Entry) -> pd.DataFrame:
    """The feature count after each stage, beside the sizes in table 1."""
    table_1 = printed_cells(entry.dataset)[["samples", "features", "subset_size"]].head(1)
    table_1 = table_1.add_prefix("printed_")
    if entry.stages is None:
        return table_1
    return entry.stages.drop(columns="dataset").merge(table_1, how="cross")


def accuracies(entry: Entry) -> pd.DataFrame:
    """Accuracy before and after selection, beside table 2. `difference` is after less printed."""
    ours = accuracy_before_and_after(entry.scores, ["rough_set"])
    table_2 = printed_cells(entry.dataset).set_index("classifier")["accuracy"]
    table = ours.drop(columns=["dataset", "selector"])
    table["printed"] = table["classifier"].map(table_2)
    return table.assign(difference=table["accuracy_after"] - table["printed"])
