"""Bare arrays: MATLAB files as scikit-feature ships them (X and Y), and NumPy's .npz and .npy."""

import zipfile
from collections.abc import Callable
from math import prod
from pathlib import Path
from typing import IO, Any

import numpy as np

from featsieve.data import limits
from featsieve.data.options import ReadOptions
from featsieve.data.readers.cells import spell, tidy
from featsieve.data.readers.table import Table, numbered
from featsieve.errors import InputError, suggest

Shapes = dict[str, tuple[int, ...]]
_LABEL_VARIABLES = ("y", "gnd")


def read_matlab(path: Path, options: ReadOptions) -> Table:
    from scipy.io import loadmat, whosmat
    from scipy.io.matlab import MatReadError

    def load(name: str) -> np.ndarray:
        array = loadmat(path, variable_names=[name])[name]
        return array if isinstance(array, np.ndarray) else array.toarray()

    try:
        variables = whosmat(path)
    except NotImplementedError as error:
        raise InputError(f"{path} is a MATLAB 7.3 file. Save it again with -v7.") from error
    except (MatReadError, ValueError, IndexError, TypeError) as error:
        raise InputError(f"{path} cannot be read as a MATLAB file: {error}.") from error
    for _, shape, kind in variables:
        _check_size(path, shape, kind == "single")
    return _table_of(path, {name: shape for name, shape, _ in variables}, load, options)


def read_numpy(path: Path, options: ReadOptions) -> Table:
    try:
        if not zipfile.is_zipfile(path):
            with path.open("rb") as file:
                shapes = {"X": _stated_shape(path, file)}
            return _table_of(path, shapes, lambda _: np.load(path), options)
        with np.load(path) as archive:
            shapes = {}
            for name in archive.files:
                with archive.zip.open(f"{name}.npy") as member:
                    shapes[name] = _stated_shape(path, member)
            return _table_of(path, shapes, archive.__getitem__, options)
    except InputError:
        raise
    except (ValueError, KeyError) as error:
        raise InputError(f"{path} cannot be read as arrays of numbers or text: {error}") from error


def _stated_shape(path: Path, file: IO[bytes]) -> tuple[int, ...]:
    npy = np.lib.format
    is_first_version = npy.read_magic(file) == (1, 0)
    read_header = npy.read_array_header_1_0 if is_first_version else npy.read_array_header_2_0
    shape, _, dtype = read_header(file)
    _check_size(path, shape, dtype == np.float32)
    return shape


def _check_size(path: Path, shape: tuple[int, ...], is_float32: bool) -> None:
    limits.check_table_size(str(path), prod(shape[:1]), prod(shape[1:]), 4 if is_float32 else 8)


def _table_of(
    path: Path, shapes: Shapes, load: Callable[[str], np.ndarray], options: ReadOptions
) -> Table:
    """The matrix, with each vector as long as one of its sides as a fact about that side."""
    name = _matrix_name(path, shapes, options.part)
    values = load(name)
    if values.dtype.kind not in "fiub":
        raise InputError(f"{path}: '{name}' does not hold real numbers. Name another with --part.")
    values = values.astype(np.float32 if values.dtype == np.float32 else np.float64, copy=False)
    lengths = {other: prod(shape) for other, shape in shapes.items() if prod(shape) in shape}
    lengths.pop(name, None)
    labels = options.target or next((x for x in lengths if x.lower() in _LABEL_VARIABLES), None)
    is_turned = lengths.get(labels or "") == values.shape[1] != values.shape[0]
    if options.orientation == "features_in_rows" or (is_turned and not options.orientation):
        values = values.T
    n_samples, n_features = values.shape
    texts = {x: _texts(load(x)) for x, length in lengths.items() if length in values.shape}
    feature_names = texts.pop("feature_names", [])
    sample_ids = texts.pop("sample_ids", [])
    return Table(
        str(path),
        feature_names if len(feature_names) == n_features else numbered("f", n_features),
        values,
        notes=[f"Read the matrix {name} of {path}."],
        orientation="samples_in_rows",
        row_names=sample_ids if len(sample_ids) == n_samples else numbered("", n_samples),
        is_matrix=True,
        about_rows={x: cells for x, cells in texts.items() if len(cells) == n_samples},
        usual_target=labels,
    )


def _matrix_name(path: Path, shapes: Shapes, part: str | None) -> str:
    matrices = [name for name, shape in shapes.items() if len(shape) == 2]
    wide = [name for name in matrices if min(shapes[name]) > 1]
    name = part or (wide[0] if len(wide) == 1 else "X")
    if name not in matrices:
        raise InputError(
            f"{path} has no matrix '{name}'. Name the data with --part. {suggest(name, shapes)}"
        )
    return name


def _texts(vector: np.ndarray) -> list[str]:
    def text(cell: Any) -> str:
        if isinstance(cell, np.ndarray):  # a cell of a MATLAB cell array
            return text(cell.flat[0]) if cell.size else ""
        if isinstance(cell, bytes):
            return cell.decode()
        return spell(cell) if isinstance(cell, np.floating) else str(cell)

    return tidy(map(text, vector.flat))
