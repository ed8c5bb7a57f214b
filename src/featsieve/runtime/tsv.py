"""Tab-separated tables that a spreadsheet opens without running anything in them."""

from pathlib import Path
from typing import IO, Any

import pandas as pd

from featsieve.runtime.text import as_cell, from_cell

_NAME_COLUMNS = [
    "dataset",
    "selector",
    "classifier",
    "k",
    "feature",
    "sample",
    "class",
    "predicted",
]


def write_tsv(frame: pd.DataFrame, path: str | Path | IO[str]) -> None:
    """Write the frame without its index, numbers at full precision."""
    _map_text(frame, as_cell).to_csv(path, sep="\t", index=False, lineterminator="\n")


def read_tsv(path: str | Path) -> pd.DataFrame:
    """The frame that `write_tsv` was given. Names, and `k`, are text even if they look like 7."""
    frame = pd.read_csv(
        path,
        sep="\t",
        dtype=dict.fromkeys(_NAME_COLUMNS, str),
        keep_default_na=False,
        na_values=[""],
        float_precision="round_trip",
    )
    return _map_text(frame, from_cell)


def _map_text(frame: pd.DataFrame, change: Any) -> pd.DataFrame:
    frame = frame.rename(columns=change)
    for place, dtype in enumerate(frame.dtypes):
        if dtype.kind == "O":
            column = frame.iloc[:, place].astype(object)
            frame.isetitem(place, pd.Series([change(cell) for cell in column], frame.index, object))
    return frame
