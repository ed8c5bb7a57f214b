"""SomaScan's ADAT: the aptamers' annotation above the matrix, and the samples' to its left."""

import numpy as np

from featsieve.data.readers.body import RowForm, read_rows
from featsieve.data.readers.head import extent, split_rows
from featsieve.data.readers.margins import margins_of
from featsieve.data.readers.source import TextSource
from featsieve.data.readers.table import Table
from featsieve.errors import InputError


def read_adat(source: TextSource) -> Table:
    while (line := source.line()) and not line.startswith("^TABLE_BEGIN"):
        pass
    above = []
    while (line := source.line()).startswith("\t"):
        above += split_rows([line], "\t")[0]
    if not above or not line:
        raise InputError(f"{source.name} has no table after ^TABLE_BEGIN. Check it is complete.")
    left = split_rows([line], "\t")[0][0]
    n_left = next((at for at, cell in enumerate(above[0], 1) if cell), 1)
    header = (left + [""] * n_left)[:n_left] + above[0][n_left : extent(above[0])]
    stays_text = np.arange(len(header)) < n_left
    table = read_rows(source, RowForm(header, "\t", ".", stays_text, len(header)))
    table.orientation, table.is_matrix = "samples_in_rows", True
    table.label_columns = list(range(n_left))
    table.about_columns = margins_of(above[1:], len(header), n_left)
    table.notes.insert(0, f"Read {source.name} as a SomaScan ADAT file.")
    return table
