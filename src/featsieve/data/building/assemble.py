"""Put the `Dataset` together."""

from pathlib import Path
from typing import Any

import numpy as np

from featsieve.data.building.levels import encode_nominal
from featsieve.data.building.matrix import fill_undetected, take_matrix
from featsieve.data.building.outcome import outcome_of
from featsieve.data.dataset import Dataset
from featsieve.data.layout.gaps import gaps_among
from featsieve.data.layout.names import repeats, told_apart
from featsieve.data.layout.roles import Layout
from featsieve.data.notes import Role, listed, warning
from featsieve.data.readers.table import Sheet

_LASTING_OPTIONS = ("transform", "nominal", "include", "undetected", "ids", "names", "decimal")


def build_dataset(layout: Layout, path: Path) -> Dataset:
    table, rows, columns, design = layout.table, layout.rows, layout.columns, layout.design
    y, classes = outcome_of(layout)
    sample_ids, sample_columns = _sample_ids(layout), _sample_columns(layout)
    if "target" in design and classes:
        sample_columns[design["target"]] = [classes[x] if x >= 0 else "" for x in y.tolist()]
    groups, batches = (
        rows.of_kept(layout.cells(design[part])) if design.get(part) else None
        for part in ("group", "batch")
    )
    levels = encode_nominal(layout)
    is_numeric = columns.is_kept.copy()
    is_numeric[list(levels)] = False
    fill_undetected(layout, is_numeric)
    X = take_matrix(layout, is_numeric)  # last, since it overwrites the table
    place_of = np.cumsum(columns.is_kept) - 1
    return Dataset(
        X=X,
        y=y,
        classes=classes,
        feature_names=columns.of_kept(columns.names),
        sample_ids=sample_ids,
        levels={int(place_of[column]): names for column, names in levels.items()},
        annotation={name: columns.of_kept(cells) for name, cells in table.about_columns.items()},
        groups=groups,
        batches=batches,
        transform=layout.options.transform or "none",
        notes=_notes(layout, path),
        sample_columns=sample_columns,
        roles=design,
        left_out=rows.counts(),
        read_options=_read_options(layout),
    )


def _sample_ids(layout: Layout) -> list[str]:
    names = told_apart([layout.rows.names[x] or f"sample_{x + 1}" for x in layout.rows.kept])
    if repeated := repeats(names):
        message = (
            f"{len(repeated)} sample id(s) repeat, and are told apart as {listed(repeated, 3)}."
        )
        layout.table.notes.append(warning("repeated ids", message))
    return names


def _sample_columns(layout: Layout) -> Sheet:
    table, rows, names = layout.table, layout.rows, layout.columns.names
    found = {name: rows.of_kept(cells) for name, cells in table.about_rows.items()}
    own = layout.columns.having(Role.OUTCOME, Role.SAMPLE_COLUMN)
    ids = rows.of_kept(rows.names)
    do_ids_repeat = len(set(ids)) < len(ids)  # then they may be patients
    if layout.id_column is None:
        if do_ids_repeat and ids not in found.values():
            found[told_apart([*found, "sample"])[-1]] = ids
    elif do_ids_repeat or names[layout.id_column] in layout.design.values():
        own.insert(0, layout.id_column)
    for column, (codes, texts) in zip(own, table.distinct(own, rows.kept), strict=True):
        if found.get(names[column]) != (cells := [texts[code] for code in codes.tolist()]):
            found[told_apart([*found, names[column]])[-1]] = cells
    for name, cells in found.items():
        gaps = gaps_among(cells, layout.options)
        found[name] = ["" if cell in gaps else cell for cell in cells]
    return found


def _notes(layout: Layout, path: Path) -> list[str]:
    """Notes go into the report, which is sent on, so they give only a file's name."""
    notes = [*layout.table.notes, *layout.rows.notes(), *layout.columns.notes()]
    files = [path, *(Path(x) for x in (layout.options.samples, layout.options.annotation) if x)]
    for file in sorted(files, key=lambda file: -len(str(file))):  # one path may hold the other
        notes = [note.replace(str(file), file.name) for note in notes]
    return notes


def _read_options(layout: Layout) -> dict[str, Any]:
    options = layout.options
    given = {name: getattr(options, name) for name in _LASTING_OPTIONS}
    lasting = {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in given.items()
        if value not in (None, ())
    }
    if options.header is False:  # the features' names depend on it
        lasting["header"] = False
    missing = list(dict.fromkeys([*options.missing, *layout.settled.get("missing", [])]))
    return {"ignore": []} | lasting | layout.settled | {"missing": missing}
