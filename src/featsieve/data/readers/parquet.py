"""Parquet, a few columns at a time, so that the matrix is held only once."""

import json
from collections import Counter
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from featsieve.data import limits
from featsieve.data.readers.cells import tidy
from featsieve.data.readers.table import Table
from featsieve.data.readers.words import WordCollector
from featsieve.errors import InputError
from featsieve.runtime.threads import blocks

_BLOCK_CELLS = 1 << 22
_BLOCK_COLUMNS = 2000
_NO_LIMIT = 2**31 - 1  # Arrow's default limits on metadata refuse very wide files


def read_parquet(path: Path) -> Table:
    # Not ParquetFile or the Arrow schema: at 500,000 columns they cost half a gigabyte more.
    try:
        with path.open("rb") as file:
            reader = pq.ParquetReader()
            reader.open(
                file, thrift_string_size_limit=_NO_LIMIT, thrift_container_size_limit=_NO_LIMIT
            )
            return _read_columns(str(path), reader)
    except pa.ArrowException as error:
        raise InputError(f"{path} cannot be read as Parquet: {error}") from error


def _names_and_kinds(source: str, schema: pq.ParquetSchema) -> tuple[list[str], Counter[str]]:
    names: list[str] = []
    kinds: Counter[str] = Counter()
    for column in map(schema.column, range(len(schema))):
        if column.path != column.name:
            raise InputError(f"{source}: '{column.path}' is in a list or record. Flatten it first.")
        names.append(column.name)
        kinds[column.physical_type] += 1
    return names, kinds


def _read_columns(source: str, reader: pq.ParquetReader) -> Table:
    facts = reader.metadata
    n_rows = facts.num_rows
    names, kinds = _names_and_kinds(source, facts.schema)
    dtype = np.dtype(np.float32 if kinds["FLOAT"] > kinds["DOUBLE"] else np.float64)
    may_be_long = len(names) - kinds["FLOAT"] - kinds["DOUBLE"] > 1 and kinds["BYTE_ARRAY"] > 0
    limits.check_table_size(source, n_rows, len(names), dtype.itemsize, may_be_long)

    # pandas writes its index last, and a range only as its bounds. As row names they belong first.
    index = json.loads((facts.metadata or {}).get(b"pandas", b"{}")).get("index_columns", [])
    ranges = [level for level in index if isinstance(level, dict) and level["name"] is not None]
    is_index = np.array([name in index for name in names], dtype=bool)
    order = np.argsort(~is_index, kind="stable").tolist()
    values, words = np.empty((n_rows, len(ranges) + len(names)), dtype, order="F"), WordCollector()
    for place, level in enumerate(ranges):
        values[:, place] = np.nan
        numbers = pa.array(level["start"] + level["step"] * np.arange(n_rows))
        words.add_column(place, numbers.cast(pa.large_string()))
    for block in blocks(len(names), np.clip(_BLOCK_CELLS // max(n_rows, 1), 1, _BLOCK_COLUMNS)):
        part = reader.read_all(order[block], use_threads=False)
        for place, cells in enumerate(part.itercolumns(), len(ranges) + block.start):
            if _fits(cells.type, dtype) and not is_index[order[place - len(ranges)]]:
                values[:, place] = cells.to_numpy()
            else:
                values[:, place] = np.nan
                words.add_column(place, cells.cast(pa.large_string()).combine_chunks())
    header = tidy([*(str(level["name"]) for level in ranges), *(names[x] for x in order)])
    table = Table(source, header, values, words.words(), notes=[f"Read {source} as Parquet."])
    table.label_columns = list(range(len(ranges) + is_index.sum()))
    return table


def _fits(kind: pa.DataType, dtype: np.dtype) -> bool:
    """Whether the matrix holds such numbers exactly. Others go as text, in case they are ids."""
    is_number = pa.types.is_floating(kind) or pa.types.is_integer(kind)
    if dtype == np.float64:
        return bool(is_number)
    return bool(kind == pa.float32() or (is_number and kind.bit_width <= 16))
