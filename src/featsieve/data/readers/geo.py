"""GEO's series matrix. The samples' titles and characteristics are its sample sheet."""

import re
from collections.abc import Iterator

import numpy as np

from featsieve.data.readers.body import RowForm, read_rows
from featsieve.data.readers.head import split_rows
from featsieve.data.readers.source import TextSource
from featsieve.data.readers.table import Sheet, Table, table_of_texts
from featsieve.errors import InputError

_DESCRIPTIONS = {
    "!Sample_title": "title",
    "!Sample_source_name_ch1": "source_name",
    "!Sample_source_name_ch2": "source_name_ch2",
    "!Sample_description": "description",
    "!Sample_platform_id": "platform_id",
    "!Sample_submission_date": "submission_date",
}
_NEXT_CHARACTERISTIC = re.compile(r"[;,|]\s*(?=[^\W\d][^:;,|]{0,50}:(?!\d))")


def read_series_matrix(source: TextSource, is_sheet: bool) -> Table:
    """As a sample sheet it serves a sequencing series, whose counts are in another file."""
    about_samples = []
    while (line := source.line()) and not line.startswith("!series_matrix_table_begin"):
        if line.startswith("!Sample_"):
            about_samples.append(line)
    header = split_rows([source.line()], "\t")[0][0] or [""]
    sheet = _sample_sheet(split_rows(about_samples, "\t")[0], len(header) - 1)
    if is_sheet:
        return table_of_texts(source.name, {"geo_accession": header[1:]} | sheet)
    stays_text = np.arange(len(header)) == 0
    table = read_rows(source, RowForm(header, "\t", ".", stays_text, len(header)))
    if not source.last_line().startswith("!series_matrix_table_end"):
        raise InputError(
            f"{source.name} is cut short: it does not end with the line !series_matrix_table_end. "
            "Download it again."
        )
    if not len(table):
        raise InputError(
            f"{source.name} describes samples but holds no values, as is usual for sequencing "
            "series. Take the counts from the series' supplementary files, and give this file "
            "as --samples."
        )
    table.orientation, table.row_names = "features_in_rows", table.text(0)
    table.label_columns, table.is_matrix = [0], True
    table.about_columns = {name: ["", *cells] for name, cells in sheet.items()}
    table.notes.insert(0, f"Read {source.name} as a GEO series matrix.")
    return table


def _sample_sheet(rows: list[list[str]], n_samples: int) -> Sheet:
    sheet: Sheet = {}
    spelling: dict[str, str] = {}
    for field, *cells in rows:
        for sample, cell in enumerate(cells[:n_samples]):
            for name, value in _facts(field, cell):
                column = sheet.setdefault(spelling.setdefault(name.lower(), name), [""] * n_samples)
                column[sample] = "; ".join(filter(None, dict.fromkeys([column[sample], value])))
    return sheet


def _facts(field: str, cell: str) -> Iterator[tuple[str, str]]:
    """Each cell names its own characteristics: a row can hold several kinds, and so can a cell."""
    if field in _DESCRIPTIONS:
        yield _DESCRIPTIONS[field], cell
    elif field.startswith("!Sample_characteristics") and cell:
        channel = "_ch2" if field.endswith("ch2") else ""
        for piece in _NEXT_CHARACTERISTIC.split(cell):
            name, colon, value = piece.rstrip(";").partition(":")
            name, value = (name, value) if colon else ("characteristics", name)
            yield name.strip() + channel, value.strip()
