"""GEO's series matrix. The samples' titles and characteristics are its sample sheet."""

import numpy as np

from featsieve.data.readers.body import RowForm, read_rows
from featsieve.data.readers.head import split_rows
from featsieve.data.readers.source import TextSource
from featsieve.data.readers.table import Sheet, Table
from featsieve.errors import InputError

_DESCRIPTIONS = {
    "!Sample_title": "title",
    "!Sample_source_name_ch1": "source_name",
    "!Sample_source_name_ch2": "source_name_ch2",
    "!Sample_description": "description",
    "!Sample_platform_id": "platform_id",
    "!Sample_submission_date": "submission_date",
}


def read_series_matrix(source: TextSource) -> Table:
    about_samples = []
    while (line := source.line()) and not line.startswith("!series_matrix_table_begin"):
        if line.startswith("!Sample_"):
            about_samples.append(line)
    header = split_rows([source.line()], "\t")[0][0] or [""]
    stays_text = np.arange(len(header)) == 0
    table = read_rows(source, RowForm(header, "\t", ".", stays_text, len(header)))
    if not len(table):
        raise InputError(
            f"{source.name} describes samples but holds no values, as is usual for sequencing "
            "series. Take the counts from the series' supplementary files."
        )
    table.orientation, table.row_names = "features_in_rows", table.text(0)
    table.first_sample = 1
    table.sheet = _sample_sheet(split_rows(about_samples, "\t")[0], len(header) - 1)
    table.notes.insert(0, f"Read {source.name} as a GEO series matrix.")
    return table


def _sample_sheet(rows: list[list[str]], n_samples: int) -> Sheet:
    sheet: Sheet = {}
    for field, *cells in rows:
        for sample, cell in enumerate(cells[:n_samples]):
            name = _DESCRIPTIONS.get(field)
            if field.startswith("!Sample_characteristics") and cell:
                # Each cell names its own characteristic: one row can hold several kinds.
                name, colon, value = cell.partition(":")
                name, cell = (name.strip(), value.strip()) if colon else ("characteristics", cell)
                name += "_ch2" if field.endswith("ch2") else ""
            if name:
                column = sheet.setdefault(name, [""] * n_samples)
                column[sample] = "; ".join(filter(None, (column[sample], cell)))
    return sheet
