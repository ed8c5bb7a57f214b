"""R's .rds and .RData: a matrix, a data frame, an ExpressionSet or a SummarizedExperiment."""

from collections.abc import Iterator
from math import prod
from pathlib import Path

import numpy as np
import pyarrow as pa

from featsieve.data import limits
from featsieve.data.conventions import CLASS_NAMES
from featsieve.data.layout.names import key_of, keys_of
from featsieve.data.notes import listed
from featsieve.data.options import ReadOptions
from featsieve.data.readers.r_values import RValue, load_r
from featsieve.data.readers.table import Sheet, Table, numbered
from featsieve.data.readers.words import WordCollector
from featsieve.errors import InputError, suggest

_USUAL_ASSAYS = ("exprs", "counts")
_DEEPEST_LIST = 3


def read_r(path: Path, options: ReadOptions, is_sheet: bool) -> Table:
    saved = load_r(path)
    objects = dict(_objects("", saved))
    name = _chosen(path, objects, options, is_sheet)
    value, source = objects[name], f"{path} ('{name}')" if name else str(path)
    if _assays(value):
        table = _experiment(source, value, options)
    else:
        table = (_frame if _is_frame(value) else _matrix)(source, value)
        paths = {x: x.rpartition("$") for x in objects}
        others = {paths[x][2]: objects[x] for x in objects if paths[x][0] == paths[name][0]}
        if not is_sheet and not _is_frame(value):
            _add_companions(table, others)
    table.notes.insert(0, f"Read {source} as R's {(value.classes or ['matrix'])[0]}.")
    return table


def _objects(name: str, value: RValue, depth: int = 0) -> Iterator[tuple[str, RValue]]:
    """Everything in a workspace or list, under the name by which R would reach it."""
    if value.kind in ("LIST", "VEC") and not _is_frame(value) and depth < _DEEPEST_LIST:
        for part_name, part in value.parts.items():
            yield from _objects(f"{name}${part_name}".lstrip("$"), part, depth + 1)
    else:
        yield name, value


def _chosen(path: Path, objects: dict[str, RValue], options: ReadOptions, is_sheet: bool) -> str:
    """The one asked for; for a sample sheet the one with the target; else by far the largest."""
    sizes = {name: size for name, value in objects.items() if (size := _size(value))}
    if not sizes:
        kinds = {(value.classes or ["a vector or function"])[0] for value in objects.values()}
        raise InputError(
            f"{path} holds {listed(sorted(kinds)) or 'nothing'}, which cannot be read. Save a "
            "numeric matrix, a data frame, an ExpressionSet or a SummarizedExperiment."
        )
    if asked := [name for name in sizes if options.part in (name, name.rpartition("$")[2])]:
        return asked[0]
    if is_sheet:
        wanted = {key_of(options.target)} if options.target else CLASS_NAMES
        frames = [name for name in sizes if _is_frame(objects[name])] or list(sizes)
        return max(frames, key=lambda x: not wanted.isdisjoint(keys_of([*objects[x].parts])))
    largest, *others = sorted(sizes, key=lambda name: -sizes[name])
    if options.part and not _assays(objects[largest]):
        hint = suggest(options.part, sizes)
        raise InputError(f"{path} has no table '{options.part}' (--part). {hint}")
    rivals = [x for x in others if _is_frame(objects[largest]) or not _is_frame(objects[x])]
    if rivals and 4 * sizes[rivals[0]] > sizes[largest]:
        raise InputError(
            f"{path} has several tables that could be the data: {listed(sizes)}. Name one with "
            "--part."
        )
    return largest


def _size(value: RValue) -> int:
    if _is_frame(value):
        return sum(len(column) for _, column in _columns(value))
    return max(prod(_shape(matrix)) for matrix in _assays(value).values() or [value])


def _shape(value: RValue) -> list[int]:
    """Of a numeric matrix, dense or sparse. Anything else has no cells."""
    is_dense = value.kind in ("REAL", "INT") and len(value["dim"]) == 2
    if is_dense or "dgCMatrix" in value.classes:
        return [int(side) for side in value["dim" if is_dense else "Dim"].numbers()]
    return [0, 0]


def _is_frame(value: RValue) -> bool:
    return not {"data.frame", "DFrame", "DataFrame"}.isdisjoint(value.classes)


def _assays(value: RValue) -> dict[str, RValue]:
    if value.kind != "S4":
        return {}
    if value["assayData"].kind in ("ENV", "VEC"):
        return value["assayData"].parts
    assays = value["assays"]
    # Before Bioconductor 3.10 the list lay in an environment.
    holder = assays[".xData"] or assays
    return (holder[".->data"] or holder["data"])["listData"].parts


def _experiment(source: str, value: RValue, options: ReadOptions) -> Table:
    assays = _assays(value)
    usual = next((name for name in _USUAL_ASSAYS if name in assays), next(iter(assays)))
    is_own_name = source.endswith(f"{options.part}')")
    name = (not is_own_name and options.part) or (len(assays) > 1 and options.quantity) or usual
    if name not in assays or not prod(_shape(assays[name])):
        raise InputError(
            f"{source} has no assay '{name}' that is a matrix in memory. Name one with --part. "
            f"{suggest(name, assays)}"
        )
    ranges, samples = value["rowRanges"], value["colData"] or value["phenoData"]["data"]
    features = value["featureData"]["data"] or ranges["elementMetadata"] or value["elementMetadata"]
    names = value["NAMES"] or ranges["ranges"]["NAMES"] or ranges["partitioning"]["NAMES"]
    table = _matrix(source, assays[name], names.texts(), _row_names(samples))
    table.orientation = "features_in_rows"
    table.about_rows, table.about_columns = _as_sheet(features), _as_sheet(samples)
    if others := [other for other in assays if other != name]:
        table.quantity = name
        table.notes.append(f"Took the assay '{name}'. --part chooses another: {listed(others)}.")
    return table


def _matrix(
    source: str, value: RValue, rows: list[str] | None = None, columns: list[str] | None = None
) -> Table:
    n_rows, n_columns = _shape(value)
    limits.check_table_size(source, n_rows, n_columns)
    if value.kind == "S4":
        values = np.zeros((n_rows, n_columns), order="F")
        column_of_cell = np.repeat(np.arange(n_columns), np.diff(value["p"].numbers()).astype(int))
        values[value["i"].numbers().astype(int), column_of_cell] = value["x"].numbers()
    else:
        values = value.numbers().reshape((n_rows, n_columns), order="F")
    sides = [side.texts() for _, side in (value["dimnames"] or value["Dimnames"]).named_parts()]
    own_rows, own_columns = sides or ([], [])
    header = columns or own_columns or numbered("V", n_columns)
    row_names = rows or own_rows or numbered("", n_rows)
    return Table(source, header, values, row_names=row_names, is_matrix=True)


def _frame(source: str, value: RValue) -> Table:
    columns, row_names = _columns(value), _row_names(value)
    n_labels, n_rows = int(bool(row_names)), len(columns[0][1])
    limits.check_table_size(source, n_rows, len(columns), may_be_long=True)
    values, words = np.full((n_rows, n_labels + len(columns)), np.nan, order="F"), WordCollector()
    if row_names:
        words.add_column(0, pa.array(row_names, pa.large_string()))
    for place, (_, column) in enumerate(columns, n_labels):
        if column.kind in ("REAL", "INT") and "factor" not in column.classes:
            values[:, place] = column.numbers()
        else:
            words.add_column(place, pa.array(column.texts(), pa.large_string()))
    header = [""] * n_labels + [name for name, _ in columns]
    return Table(source, header, values, words.words(), label_columns=[0] * n_labels)


def _columns(frame: RValue) -> list[tuple[str, RValue]]:
    """A data frame's plain columns. Lists and nested tables hold nothing that a cell could."""
    parts = (frame["listData"] if frame.kind == "S4" else frame).named_parts()
    return [(name, part) for name, part in parts if part.is_vector and len(part["dim"]) < 2]


def _row_names(frame: RValue) -> list[str]:
    names = frame.attributes.get("rownames" if frame.kind == "S4" else "row.names", RValue())
    is_automatic = names.kind == "INT" and (not len(names) or np.isnan(names.numbers()[0]))
    return [] if is_automatic else names.texts()


def _as_sheet(frame: RValue) -> Sheet:
    return {name: column.texts() for name, column in _columns(frame)}


def _add_companions(table: Table, others: dict[str, RValue]) -> None:
    """What is saved beside a matrix: frames with its names, and vectors as long as one side."""
    sides = [(table.row_names or [], table.about_rows), (table.header, table.about_columns)]
    for name, value in others.items():
        cells = _as_sheet(value) if _is_frame(value) else {}
        if value.is_vector and len(value["dim"]) < 2:
            cells = {name: value.texts()}
        keys = _row_names(value) if _is_frame(value) else value["names"].texts()
        place_of = {key: place for place, key in enumerate(keys)}
        length = max(map(len, cells.values()), default=0)
        for names, about in sides:
            is_unnamed = names in (numbered("", len(names)), numbered("V", len(names)))
            if not is_unnamed and len(place_of) == length and place_of.keys() >= set(names):
                about |= {x: [texts[place_of[key]] for key in names] for x, texts in cells.items()}
            elif length == len(names) and len(table) != len(table.header):
                # Position is all that a bare vector has. A frame may have ids in a column.
                about |= cells if is_unnamed or (value.is_vector and not keys) else {}
