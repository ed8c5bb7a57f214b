"""Read a labelled matrix from a file of any supported format, in three steps.

1. `readers` gives the file's cells, and whatever its format states.
2. `layout` gives each row and column a role, with its reason.
3. `building` makes the `Dataset`.
"""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from featsieve.data.building.assemble import build_dataset
from featsieve.data.building.cohorts import cohort_names, joined
from featsieve.data.dataset import Dataset
from featsieve.data.labels import has_label
from featsieve.data.layout.assign import assign_roles
from featsieve.data.layout.sheets import read_sheet
from featsieve.data.options import ReadOptions
from featsieve.data.readers.formats import read_table
from featsieve.data.transforms import apply_transform
from featsieve.errors import InputError


def read_dataset(
    path: str | Path | Sequence[str | Path],
    target: str | None = None,
    samples: str | Path | None = None,
    group: str | None = None,
    batch: str | None = None,
    nominal: str | Sequence[str] | None = None,
    transform: str | None = None,
    missing: str | float | Sequence[str | float] | None = None,
    **layout: Any,
) -> Dataset:
    """Read samples, features and their outcome from a file.

    Parameters
    ----------
    path
        CSV or TSV, either way round or long, ARFF, GCT, ADAT or a GEO series matrix, each plain or
        compressed; or an Excel, Parquet, AnnData, R, MATLAB or NumPy file. Several files are
        cohorts, which are joined on their shared features.
    target
        The column that holds the class or amount. By default, the one named class, label or so.
    samples
        A sample sheet, joined by id, or a CLS file.
    group, batch
        The columns that name each sample's patient and batch, or "none".
    nominal
        The features whose values are categories: a list, names between commas, or "all". Columns
        of text and an ARFF's declared ones are nominal anyway.
    transform
        "log2" for log2(x + 1), or "log_cpm" for log2(counts per million + 1).
    missing
        More codes for a missing value, such as ``[-999, "n.d."]``.
    **layout
        `time` and `event`, the columns of a survival study; `outcome`, which says whether whole
        numbers are "classes" or "continuous";
        `annotation`, a file of the features' symbols; `ignore` and `include`, which overrule what
        is a feature or a sample; and what settles an unclear file, as an error will name it:
        `orientation`, `ids`, `names`, `quantity`, `undetected`, `cls`, `header`, `decimal`,
        `encoding` and `part`.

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
    if not isinstance(path, str | PathLike):
        path, *layout["join"] = path
    return _read(Path(path), ReadOptions.of(**design, **values, **layout), needed=())


def read_cohort(path: str | Path, feature_names: Iterable[str], **options: Any) -> Dataset:
    """Read samples to predict, with the options of `read_dataset`. They need no labels.

    `feature_names` are the model's, and show which way round the table is. The result holds all
    of the file's features, in its own order. `y` is -1 or NaN where there is no label. The training
    data's `read_options` may be among the options: names in them that this file lacks do no harm.
    """
    return _read(Path(path), ReadOptions.of(**options), needed=frozenset(feature_names))


def _read(path: Path, options: ReadOptions, needed: Collection[str]) -> Dataset:
    if options.join:
        return _read_cohorts([path, *map(Path, options.join)], replace(options, join=()), needed)
    sheet = read_sheet(Path(options.samples), options) if options.samples else None
    layout = assign_roles(read_table(path, options), sheet, options, needed)
    dataset = build_dataset(layout, path)
    apply_transform(dataset)
    return dataset


def _read_cohorts(paths: list[Path], options: ReadOptions, needed: Collection[str]) -> Dataset:
    """A file that is no study by itself, as one of a single class, may be a part of one."""
    files, cohorts, faults = dict(zip(cohort_names(paths), paths, strict=True)), {}, {}
    for name, path in files.items():
        try:
            cohorts[name] = _read(path, options, needed)
        except InputError as error:
            faults[name] = error
    for name, fault in faults.items():
        for model in list(cohorts.values())[:1]:
            with suppress(InputError):
                alike = replace(options, outcome=model.kind)
                part = _read(files[name], alike, frozenset(model.feature_names))
                if (is_labelled := has_label(part.y)).any():
                    cohorts[name] = part.subset(is_labelled.nonzero()[0], "no label")
        if name not in cohorts:
            raise fault
    return joined({name: cohorts[name] for name in files})
