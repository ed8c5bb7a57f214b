"""GenePattern's GCT (versions 1.2 and 1.3), and the CLS file that holds its classes."""

import re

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
    table.orientation, table.row_names = "features_in_rows", table.text(0)
    table.annotation = {header[column]: table.text(column) for column in range(1, first_sample)}
    table.first_sample = first_sample
    for row in sheet_rows:
        table.sheet[row[0]] = (row[first_sample:] + [""] * n_samples)[:n_samples]
    table.notes.insert(0, f"Read {source.name} as GCT.")
    return table


def read_cls(source: TextSource) -> list[str]:
    """Each sample's class, in the order of the data file's samples."""
    lines = [line for line in "".join(source.chunks()).splitlines() if line.strip()]
    if lines and lines[0].lower().startswith("#numeric"):
        raise InputError(f"{source.name} holds a continuous target, and classes are needed.")
    if len(lines) < 3 or not re.match(r"\s*\d+\s+\d+", lines[0]) or lines[1].strip()[0] != "#":
        raise InputError(
            f"{source.name} is not a CLS file, which has three lines: the counts of samples and "
            "classes, # and the class names, and each sample's class."
        )
    n_samples = int(lines[0].split()[0])
    names, labels = lines[1].strip()[1:].split(), " ".join(lines[2:]).split()
    if len(labels) != n_samples:
        raise InputError(f"{source.name} promises {n_samples} labels but holds {len(labels)}.")
    used = list(dict.fromkeys(labels))
    if set(used) <= set(names):
        return labels
    # Numbers from 0 count into the names. Other labels take the names in order of appearance.
    numbers = [str(number) for number in range(len(names))]
    keys = numbers if set(used) <= set(numbers) else used
    if len(keys) != len(names):
        raise InputError(f"{source.name} names {len(names)} classes but uses {len(used)} labels.")
    name_of = dict(zip(keys, names, strict=True))
    return [name_of[label] for label in labels]


def _next_row(source: TextSource) -> list[str]:
    return split_rows([source.line()], "\t")[0][0] or [""]
