"""AnnData's .h5ad: `obs` is the sample sheet, and `var` the annotation."""

import warnings
from pathlib import Path
from typing import Any

import numpy as np

from featsieve.data import limits
from featsieve.data.notes import listed
from featsieve.data.options import ReadOptions
from featsieve.data.readers.cells import tidy
from featsieve.data.readers.table import Sheet, Table
from featsieve.errors import InputError, suggest
from featsieve.runtime.threads import blocks

_BLOCK_CELLS = 1 << 23


def read_h5ad(path: Path, options: ReadOptions) -> Table:
    try:
        import h5py
        from anndata.io import sparse_dataset
    except ImportError as error:
        raise InputError(f"To read {path}, run: pip install 'featsieve[h5ad]'") from error
    with h5py.File(path) as file:
        if "obs" not in file or "var" not in file:
            raise InputError(f"{path} is not an AnnData file: it lacks obs or var.")
        places = {"X": "X", "raw": "raw/X" if "raw" in file else "raw.X"}
        stored = {name: file[place] for name, place in places.items() if place in file}
        stored |= dict(file.get("layers", {}))
        layer = options.part or (len(stored) > 1 and options.quantity) or "X"
        if layer not in stored:
            raise InputError(f"{path} has no matrix '{layer}' (--part). {suggest(layer, stored)}")
        matrix = stored[layer]
        is_dense = isinstance(matrix, h5py.Dataset)
        values = _dense_values(str(path), matrix if is_dense else sparse_dataset(matrix))
        samples, features = _frames(path, file, is_raw=matrix.name.startswith("/raw"))
    others = [name for name in stored if name != layer]
    also = f" --part chooses another: {listed(others)}." if others else ""
    return Table(
        str(path),
        tidy(map(str, features.index)),
        values,
        notes=[f"Read {layer} of {path} as AnnData.{also}"],
        orientation="samples_in_rows",
        row_names=tidy(map(str, samples.index)),
        is_matrix=True,
        about_rows=_as_sheet(samples),
        about_columns=_as_sheet(features),
        quantity=None if layer == "X" else layer,
    )


def _frames(path: Path, file: Any, is_raw: bool) -> tuple[Any, Any]:
    import anndata

    if file["obs"].attrs.get("encoding-type") == "dataframe":
        features = file["raw/var" if is_raw else "var"]
        return anndata.io.read_elem(file["obs"]), anndata.io.read_elem(features)
    # Before version 0.7 the frames' parts lay all over the file.
    with warnings.catch_warnings(action="ignore"):
        whole = anndata.read_h5ad(path, backed="r")
    frames = whole.obs, (whole.raw if is_raw else whole).var
    whole.file.close()
    return frames


def _dense_values(source: str, matrix: Any) -> np.ndarray:
    dtype = np.dtype(np.float32 if matrix.dtype == np.float32 else np.float64)
    n_rows, n_columns = map(int, matrix.shape)
    limits.check_table_size(source, n_rows, n_columns, dtype.itemsize)
    values = np.empty((n_rows, n_columns), dtype)
    parts: list[tuple[slice, slice]]
    if getattr(matrix, "format", None) == "csc":
        parts = [(slice(None), x) for x in blocks(n_columns, _BLOCK_CELLS // (n_rows + 1) + 1)]
    else:
        parts = [(x, slice(None)) for x in blocks(n_rows, _BLOCK_CELLS // (n_columns + 1) + 1)]
    for part in parts:
        block = matrix[part]
        values[part] = block if isinstance(block, np.ndarray) else block.toarray()
    return values


def _as_sheet(frame: Any) -> Sheet:
    return {
        str(name): tidy(column.astype(str).where(column.notna(), ""))
        for name, column in frame.items()
    }
