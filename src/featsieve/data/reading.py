"""Read a labelled matrix from a file of any supported format."""

from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from featsieve.data import limits
from featsieve.data.dataset import Dataset
from featsieve.data.layout.design import design_column, warn_of_unused_design
from featsieve.data.layout.features import find_features
from featsieve.data.layout.labels import Labels, find_labels
from featsieve.data.layout.matrix import take_matrix
from featsieve.data.layout.names import repeats, told_apart
from featsieve.data.layout.samples import Samples, find_samples
from featsieve.data.layout.sheets import SampleSheet, read_sheet
from featsieve.data.notes import listed, warning
from featsieve.data.options import ReadOptions
from featsieve.data.readers.formats import read_table
from featsieve.data.readers.table import Table
from featsieve.data.transforms import apply_transform
from featsieve.errors import InputError


def read_dataset(
    path: str | Path,
    target: str | None = None,
    samples: str | Path | None = None,
    group: str | None = None,
    batch: str | None = None,
    nominal: str | Sequence[str] | None = None,
    transform: str | None = None,
    missing: str | float | Sequence[str | float] | None = None,
    **layout: Any,
) -> Dataset:
    """Read samples, features and classes from a file.

    Parameters
    ----------
    path
        CSV or TSV either way round, ARFF, GCT or a GEO series matrix, each plain or compressed;
        or an Excel, Parquet, AnnData, MATLAB or NumPy file.
    target
        The column that holds the class. By default, the one named class, label or the like.
    samples
        A sample sheet, joined by id, or a CLS file.
    group, batch
        The columns that name each sample's patient and batch.
    nominal
        The features whose values are categories: a list, names between commas, or "all". Columns
        of text and an ARFF's declared ones are nominal anyway.
    transform
        "log2" for log2(x + 1), or "log_cpm" for log2(counts per million + 1).
    missing
        More codes for a missing value, such as ``[-999, "n.d."]``.
    **layout
        What settles an unclear file, as an error will name it: `orientation`, `ids`, `ignore`,
        `header`, `decimal`, `encoding` and `part`.

    Returns
    -------
    Dataset
        Its `notes` say how the file was read and what was left out.

    Raises
    ------
    InputError
        If the file is faulty, ambiguous or too large. The message names the place and the remedy.

    Examples
    --------
    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     file = Path(folder, "genes.csv")
    ...     _ = file.write_text("id,TP53,MYC,class\\n001,1.5,7,tumour\\n002,NA,3,normal\\n")
    ...     dataset = read_dataset(file)
    >>> dataset.sample_ids, dataset.feature_names, dataset.classes
    (['001', '002'], ['TP53', 'MYC'], ['normal', 'tumour'])
    >>> dataset.X.tolist(), dataset.y.tolist()
    ([[1.5, 7.0], [nan, 3.0]], [1, 0])
    """
    design = {"target": target, "samples": samples, "group": group, "batch": batch}
    values = {"nominal": nominal, "transform": transform, "missing": missing}
    return _read(Path(path), ReadOptions.of(**design, **values, **layout), needed=())


def read_cohort(path: str | Path, feature_names: Iterable[str], **options: Any) -> Dataset:
    """Read samples to predict, with the options of `read_dataset`. They need no labels.

    `feature_names` are the model's, and show which way round the table is. The result holds all
    of the file's features, in its own order. `y` is -1 for a sample without a label.
    """
    return _read(Path(path), ReadOptions.of(**options), needed=frozenset(feature_names))


def _read(path: Path, options: ReadOptions, needed: Collection[str]) -> Dataset:
    sheet = read_sheet(Path(options.samples), options) if options.samples else None
    table = read_table(path, options)
    _refuse_unknown_names(table, sheet, options)
    samples = find_samples(table, options, sheet, needed)
    table = samples.table
    labels = find_labels(samples, options, are_needed=not needed)
    if not needed:
        _leave_out_unlabelled(samples, labels)
        warn_of_unused_design(samples, options, labels)
    if not samples.is_kept.any():
        raise InputError(f"{table.source} has no samples. Check --orientation.")
    limits.check_dataset_size(table.source, len(samples.rows), len(table.header) - 1)
    groups = design_column(samples, "group", options.group)
    batches = design_column(samples, "batch", options.batch)
    features = find_features(samples, options, labels.column, needed)
    columns = features.columns.tolist()
    named = {"target": labels.column, "group": options.group, "batch": options.batch}
    roles = {role: name for role, name in named.items() if name}
    described = dict.fromkeys([*roles.values(), *table.sheet])
    sample_columns = {name: samples.kept(samples.column(name) or []) for name in described}
    dataset = Dataset(
        X=take_matrix(samples, features, options),
        y=labels.y[samples.rows].astype(np.int64),
        classes=labels.classes,
        feature_names=features.names,
        sample_ids=_sample_ids(samples),
        levels=features.levels,
        annotation={name: [cells[x] for x in columns] for name, cells in table.annotation.items()},
        groups=groups,
        batches=batches,
        transform=options.transform or "none",
        notes=_without_folders(table.notes, [path, Path(options.samples or path)]),
        sample_columns=sample_columns,
        roles=roles,
        read_options={"ignore": list(options.ignore), "missing": list(options.missing)},
    )
    apply_transform(dataset)
    return dataset


def _without_folders(notes: list[str], files: list[Path]) -> list[str]:
    """Notes go into the report, which is sent on, so they give only a file's name."""
    for file in sorted(files, key=lambda file: -len(str(file))):  # one path may hold the other
        notes = [note.replace(str(file), file.name) for note in notes]
    return notes


def _refuse_unknown_names(table: Table, sheet: SampleSheet | None, options: ReadOptions) -> None:
    if options.ids:
        columns = [*table.lowered_header, *map(str.lower, sheet.columns if sheet else ())]
        if options.ids.lower() not in columns:
            raise InputError(
                f"There is no column '{options.ids}' for --ids in {table.source} or its sample "
                f"sheet. Its columns are {listed(table.header)}."
            )


def _leave_out_unlabelled(samples: Samples, labels: Labels) -> None:
    is_unlabelled = samples.is_kept & (labels.y < 0)
    if names := [samples.names[row] for row in np.flatnonzero(is_unlabelled)]:
        message = f"{len(names)} sample(s) have no label and are left out: {listed(names)}."
        samples.table.notes.append(warning("missing labels", message))
        samples.is_kept &= ~is_unlabelled


def _sample_ids(samples: Samples) -> list[str]:
    names = told_apart([samples.names[row] or f"sample_{row + 1}" for row in samples.rows])
    if repeated := repeats(names):
        message = (
            f"{len(repeated)} sample id(s) repeat, and are told apart as {listed(repeated, 3)}. "
            "If these are samples of one patient, name that column with --group."
        )
        samples.table.notes.append(warning("repeated ids", message))
    return names
