"""The replication record's tables. docs/replication.md describes them."""

from collections.abc import Callable

import pandas as pd

from featsieve.benchmark.grid import stacked
from featsieve.benchmark.replication import claims, rough_sets, slips, thesis
from featsieve.benchmark.replication.entry import Entry


def replication_record(entries: list[Entry]) -> dict[str, pd.DataFrame]:
    """The tables by name. A paper's own tables are absent if none of its datasets was run."""
    records = {
        paper: record_of(own)
        for paper, record_of in {"vege": _thesis_record, "srinivas": _rough_set_record}.items()
        if (own := [entry for entry in entries if entry.paper == paper])
    }
    tables = {name: table for record in records.values() for name, table in record.items()}
    for name in ["claims", "slips", "runtimes"]:
        tables[name] = stacked({paper: record[name] for paper, record in records.items()}, "paper")
    return tables


def _thesis_record(entries: list[Entry]) -> dict[str, pd.DataFrame]:
    cells = _for_each(entries, thesis.cells)
    return {
        "cells": cells,
        "agreement": thesis.agreement(cells),
        "anova": _for_each(entries, thesis.anovas),
        "tukey": _for_each(entries, thesis.tukey_tests),
        "ties": _for_each(entries, thesis.ties_at_the_cut),
        "protocols": _for_each(entries, thesis.three_ways),
        "claims": _for_each(entries, claims.thesis_claims),
        "slips": slips.thesis_slips(),
        "runtimes": _for_each(entries, lambda entry: entry.runtimes),
    }


def _rough_set_record(entries: list[Entry]) -> dict[str, pd.DataFrame]:
    return {
        "rough_set_sizes": _for_each(entries, rough_sets.sizes),
        "rough_set_accuracy": _for_each(entries, rough_sets.accuracies),
        "claims": _for_each(entries, claims.rough_set_claims),
        "slips": slips.rough_set_slips(),
        "runtimes": _for_each(entries, lambda entry: entry.runtimes),
    }


def _for_each(entries: list[Entry], table_of: Callable[[Entry], pd.DataFrame]) -> pd.DataFrame:
    return stacked({entry.dataset: table_of(entry) for entry in entries}, "dataset")
