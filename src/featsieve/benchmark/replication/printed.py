"""The figures that the papers print. resources/printed/README.md describes the files."""

import pandas as pd

from featsieve.errors import InputError
from featsieve.runtime.files import BUNDLE


def thesis_cells() -> pd.DataFrame:
    return _read("vege_cells.tsv")


def thesis_averages() -> pd.DataFrame:
    return _read("vege_averages.tsv")


def rough_set_cells() -> pd.DataFrame:
    return _read("srinivas_cells.tsv")


def rows_of(dataset: str, cells: pd.DataFrame) -> pd.DataFrame:
    if dataset not in (known := list(cells["dataset"].unique())):
        raise InputError(
            f"The paper that '{dataset}' is said to replicate prints figures only for "
            f"{', '.join(known)}. Correct or remove the dataset's `paper`."
        )
    return cells[cells["dataset"] == dataset].drop(columns="dataset")


def _read(name: str) -> pd.DataFrame:
    path = BUNDLE / "resources" / "printed" / name
    return pd.read_csv(path, sep="\t", dtype={"table": str, "k": str})  # table 7.10 is not 7.1
