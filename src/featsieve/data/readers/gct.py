"""GenePattern's GCT, versions 1.2 and 1.3."""

import numpy as np

from featsieve.data import limits
from featsieve.data.readers.body import RowForm, read_rows
from featsieve.data.readers.head import extent, split_rows
from featsieve.data.readers.source import TextSource
from featsieve.data.readers.table import Table
from featsieve.errors import InputError


def read_gct(source: TextSource) -> Table:
    source.line()  # the version, which the count of sizes also shows
    sizes = source.line().split()
    if len(sizes) not in (2, 4) or not all(size.isdecimal() for size in sizes):
        raise InputError(f"{source.name}, line 2: a GCT file gives its rows and columns here.")
    n_features, n_samples, n_annotations, n_sheet_rows = map(int, [*sizes, "1", "0"][:4])
    limits.check_table_size(source.name, n_features, n_samples)
    header = _next_row(source)
    header = header[: extent(header)]
    sheet_rows = [_next_row(source) for _ in range(min(n_sheet_rows, limits.MOST_SAMPLES))]
    first_sample = 1 + n_annotations
    stays_text = np.arange(len(header)) < first_sample
    # The format lets a row end early when its last values are missing.
    table = read_rows(source, RowForm(header, "\t", ".", stays_text, first_sample))
    if table.values.shape != (n_features, first_sample + n_samples):
        raise InputError(
            f"{source.name} promises {n_features} features and {n_samples} samples on line 2, but "
            f"holds {len(table)} and {len(header) - first_sample}. Check that the file is "
            "complete, or correct that line."
        )
    last_line = source.last_line()
    if not last_line.endswith("\n") and last_line.count("\t") < len(header) - 1:
        raise InputError(f"{source.name} stops inside its last row. Check that it is complete.")
    table.orientation, table.is_matrix = "features_in_rows", True
    table.row_names, table.label_columns = table.text(0), list(range(first_sample))
    table.about_columns = {row[0]: (row + [""] * len(header))[: len(header)] for row in sheet_rows}
    table.notes.insert(0, f"Read {source.name} as GCT.")
    return table


def _next_row(source: TextSource) -> list[str]:
    return split_rows([source.line()], "\t")[0][0] or [""]
