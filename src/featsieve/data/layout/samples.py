"""Find a table's samples, and what is known of each, whichever way round the table is."""

from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np

from featsieve.data.layout import ids
from featsieve.data.layout.names import ANNOTATION_NAMES, TOTAL_NAMES, is_id_name, told_apart
from featsieve.data.layout.orientation import has_features_in_rows
from featsieve.data.layout.sheets import SampleSheet, best_id_column, loosely, pair_rows
from featsieve.data.notes import listed, warning
from featsieve.data.options import ReadOptions
from featsieve.data.problem import Bools, Ints
from featsieve.data.readers.table import Sheet, Table, numbered
from featsieve.errors import InputError


@dataclass
class Samples:
    table: Table
    """With samples in rows. Its `sheet` and `annotation` cover all its rows and columns."""
    names: list[str]
    """Of all the table's rows."""
    is_kept: Bools
    id_columns: list[int] = field(default_factory=list)

    @property
    def rows(self) -> Ints:
        return np.flatnonzero(self.is_kept)

    def kept(self, cells: list[str]) -> list[str]:
        return [cells[row] for row in self.rows.tolist()]

    def column(self, name: str) -> list[str] | None:
        """A column of the sample sheet or else of the table; failing that, in any letter case."""
        table = self.table
        for sheet_names, header, wanted in [
            (list(table.sheet), table.header, name),
            ([x.lower() for x in table.sheet], table.lowered_header, name.lower()),
        ]:
            if wanted in sheet_names:
                return list(table.sheet.values())[sheet_names.index(wanted)]
            if wanted in header:
                return table.text(header.index(wanted))
        return None

    def place(self, row: int, column: int) -> str:
        feature = self.table.header[column]
        return f"{self.table.place(row, column)}: '{feature}' of sample '{self.names[row]}'"


def find_samples(
    table: Table, options: ReadOptions, sheet: SampleSheet | None, features: Collection[str] = ()
) -> Samples:
    """`features` are the names that a model needs, if the table is to be predicted."""
    if has_features_in_rows(table, options, sheet, features):
        samples = _samples_in_columns(table, options, sheet)
    else:
        samples = _samples_in_rows(table, options, sheet, features)
    _leave_out_by_name(samples, options)
    if sheet is not None and sheet.id_columns:
        _join_by_id(samples, sheet, options.ignore, keep_unmatched=bool(features))
    elif sheet is not None:
        _join_in_order(samples, sheet, options)
    return samples


def _samples_in_rows(
    table: Table, options: ReadOptions, sheet: SampleSheet | None, features: Collection[str]
) -> Samples:
    is_kept = np.ones(len(table), dtype=bool)
    if table.row_names is not None:
        table.notes.append("Samples are in rows.")
        return Samples(table, table.row_names, is_kept)
    columns = ids.sample_id_columns(table, options, features)
    if sheet is not None and sheet.id_columns:
        columns = columns or _first_column_if_in_sheet(table, sheet)
        columns.sort(
            key=lambda x: (
                ids.is_counter(table, x),
                -best_id_column(sheet, table.text(x), loosely)[0],
            )
        )
    names = table.text(columns[0]) if columns else numbered("", len(table))
    if not columns:
        table.notes.append("Samples are in rows. They have no ids, so they are numbered from 1.")
    else:
        table.notes.append(f"Samples are in rows, named by {_describe(table, columns[0])}.")
    if others := [table.header[column] for column in columns[1:]]:
        table.notes.append(f"These columns are ids too, and not features: {listed(others)}.")
    return Samples(table, names, is_kept, columns)


def _first_column_if_in_sheet(table: Table, sheet: SampleSheet) -> list[int]:
    """Numbers under an unknown name are ids if the sheet has most of them. Else nothing is."""
    first = ids.first_filled_column(table)
    n_found, _ = best_id_column(sheet, table.text(first), loosely)
    if ids.has_repeats(table, first) or 2 * n_found <= len(table):
        raise InputError(
            f"{table.source} has no column of sample ids that {sheet.source} shares. Samples are "
            "paired by id, never by position. Add such a column, or name it with --ids."
        )
    return [first]


def _samples_in_columns(table: Table, options: ReadOptions, sheet: SampleSheet | None) -> Samples:
    is_sample = np.arange(len(table.header)) >= (table.first_sample or 0)
    feature_names, named_by = table.row_names, ""
    if feature_names is None:
        known = {cell for x in sheet.id_columns for cell in sheet.columns[x]} if sheet else set()
        in_sheet = {place for place, name in enumerate(table.header) if name and name in known}
        column = ids.feature_id_column(table, options, in_sheet)
        others = _annotation_columns(table, column, in_sheet)
        is_sample[others] = False
        table.annotation = _named_columns(table, [x for x in others if x != column])
        feature_names = numbered("row_", len(table)) if column is None else table.text(column)
        named_by = "" if column is None else f", named by {_describe(table, column)}"
    table.notes.append(f"Features are in rows{named_by}.")
    if table.annotation:
        table.notes.append(f"Kept as the features' annotation: {listed(table.annotation)}.")
    padding = [""] * (table.first_sample or 0)
    table.sheet = {name: padding + cells for name, cells in table.sheet.items()}
    return Samples(table.turned(feature_names), table.header, is_sample)


def _annotation_columns(table: Table, name_column: int | None, in_sheet: set[int]) -> list[int]:
    """With features in rows, the columns that are not samples."""
    n_texts = table.text_counts().tolist()
    # Where all samples hold text, as with genotypes, only far more of it marks annotation.
    usual = min((n for n, name in zip(n_texts, table.header, strict=True) if name), default=0)

    def is_annotation(column: int, name: str) -> bool:
        if not name or name in ANNOTATION_NAMES or name == "unnamed: 0":
            return True
        if np.isnan(table.values[0, column]) and np.isnan(table.values[:, column]).all():
            return n_texts[column] > 2 * usual or n_texts[column] == 0
        if n_texts[column] <= 2 * usual:
            return is_id_name(name) and ids.is_counter(table, column)
        return bool(n_texts[column] > np.isfinite(table.values[:, column]).sum())

    return [
        column
        for column, name in enumerate(table.lowered_header)
        if column == name_column or (column not in in_sheet and is_annotation(column, name))
    ]


def _named_columns(table: Table, columns: list[int]) -> Sheet:
    named = [column for column in columns if table.header[column]]
    names = told_apart([table.header[column] for column in named])
    return {name: table.text(column) for name, column in zip(names, named, strict=True)}


def _leave_out_by_name(samples: Samples, options: ReadOptions) -> None:
    table, ignored = samples.table, set(options.ignore)
    if ignored:
        samples.is_kept &= [name not in ignored for name in samples.names]
    last_row_starts = (samples.names[-1], "" if table.is_turned else table.text(0)[-1])
    if total := next((x for x in last_row_starts if x.lower().rstrip(":") in TOTAL_NAMES), None):
        is_level = not table.is_turned and table.text(0).count(total) > 1
        if not is_level:
            samples.is_kept[-1] = False
            table.notes.append(f"'{total}' at the table's end is a summary, not a sample.")


def _join_by_id(
    samples: Samples, sheet: SampleSheet, ignored: Collection[str], keep_unmatched: bool
) -> None:
    table, names = samples.table, samples.kept(samples.names)
    n_found, column = best_id_column(sheet, names, loosely)
    if not n_found:
        raise InputError(
            f"No sample of {table.source} ({listed(names, 3)}) is in {sheet.source}. Samples are "
            "paired by id, so both files need the same ids. Check --orientation and --ids."
        )
    sheet_rows = np.full(len(table), -1)
    sheet_rows[samples.rows] = pair_rows(sheet, column, names, ignored, table.notes)
    table.notes.append(f"Paired samples with {sheet.source} by its column '{column}'.")
    table.sheet |= {
        name: [cells[row] if row >= 0 else "" for row in sheet_rows.tolist()]
        for name, cells in sheet.columns.items()
    }
    is_unmatched = samples.is_kept & (sheet_rows < 0)
    if unmatched := [samples.names[row] for row in np.flatnonzero(is_unmatched)]:
        fate = "have no label" if keep_unmatched else "are left out"
        message = f"{len(unmatched)} sample(s) are not in {sheet.source} and {fate}"
        table.notes.append(warning("unmatched samples", f"{message}: {listed(unmatched)}."))
        samples.is_kept &= keep_unmatched | ~is_unmatched


def _join_in_order(samples: Samples, sheet: SampleSheet, options: ReadOptions) -> None:
    table, labels = samples.table, sheet.columns["class"]
    is_labelled = samples.is_kept | np.isin(samples.names, options.ignore)
    if is_labelled.sum() != len(labels):
        raise InputError(
            f"{sheet.source} has {len(labels)} labels, and {table.source} has "
            f"{is_labelled.sum()} samples. A CLS file needs one label for each, in their order."
        )
    in_order = iter(labels)
    table.sheet["class"] = [next(in_order) if has_label else "" for has_label in is_labelled]
    table.notes.append(f"Took the classes from {sheet.source}, in the samples' order.")


def _describe(table: Table, column: int) -> str:
    name = table.header[column]
    return f"the column '{name}'" if name else f"column {column + 1}"
