"""AnnData's .h5ad: `obs` is the sample sheet, and `var` the annotation."""

from pathlib import Path
from typing import Any

import numpy as np

from featsieve.data import limits
from featsieve.data.readers.cells import tidy
from featsieve.data.readers.table import Sheet, Table
from featsieve.errors import InputError, suggest
from featsieve.runtime.threads import blocks

_BLOCK_CELLS = 1 << 23


def read_h5ad(path: Path, layer: str | None) -> Table:
    try:
        import h5py
        from anndata.io import read_elem, sparse_dataset
    except ImportError as error:
        raise InputError(f"To read {path}, run: pip install 'featsieve[h5ad]'") from error
    with h5py.File(path) as file:
        if "obs" not in file or "var" not in file:
            raise InputError(f"{path} is not an AnnData file: it lacks obs or var.")
        stored = {name: file[name] for name in ["X"] if name in file} | dict(file.get("layers", {}))
        if (layer := layer or "X") not in stored:
            raise InputError(f"{path} has no matrix '{layer}' (--part). {suggest(layer, stored)}")
        matrix = stored[layer]
        is_dense = isinstance(matrix, h5py.Dataset)
        values = _dense_values(str(path), matrix if is_dense else sparse_dataset(matrix))
        samples, features = read_elem(file["obs"]), read_elem(file["var"])
    return Table(
        str(path),
        tidy(map(str, features.index)),
        values,
        notes=[f"Read {layer} of {path} as AnnData."],
        orientation="samples_in_rows",
        row_names=tidy(map(str, samples.index)),
        sheet=_as_sheet(samples),
        annotation=_as_sheet(features),
    )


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
