"""Cut the matrix of samples and features out of a table, within the table's own memory."""

import numpy as np

from featsieve.data.layout.features import Features
from featsieve.data.layout.samples import Samples
from featsieve.data.limits import is_too_large
from featsieve.data.options import ReadOptions
from featsieve.data.problem import Floats, Ints
from featsieve.data.readers.cells import number_of
from featsieve.errors import InputError
from featsieve.runtime.threads import blocks

_BLOCK_CELLS = 1 << 16


def take_matrix(samples: Samples, features: Features, options: ReadOptions) -> Floats:
    """The table's values are used up: each block moves forward over cells already taken."""
    values = samples.table.values
    is_by_rows = values.flags.c_contiguous
    stored = values if is_by_rows else np.ascontiguousarray(values.T)
    sides = (samples.rows, features.columns)
    outer, inner = sides if is_by_rows else sides[::-1]
    packed = stored.reshape(-1)[: len(outer) * len(inner)].reshape(len(outer), len(inner))
    codes = [number for code in options.missing if (number := number_of(code)) is not None]
    is_numeric = np.ones(len(features.columns), dtype=bool)
    is_numeric[list(features.levels)] = False
    inner_part = _as_slice(inner)
    for block in blocks(len(outer), max(1, _BLOCK_CELLS // len(inner))):
        packed[block] = stored[_as_slice(outer[block])][:, inner_part]
        part = packed[block]
        for code in np.array(codes, dtype=values.dtype):
            part[(part == code) & (is_numeric if is_by_rows else is_numeric[block, None])] = np.nan
        if (is_refused := is_too_large(part)).any():
            down, across = np.argwhere(is_refused)[0]
            value = part[down, across]
            cell = int(outer[block][down]), int(inner[across])
            raise InputError(
                f"{samples.place(*(cell if is_by_rows else cell[::-1]))} is "
                f"{'infinite' if np.isinf(value) else 'too large to compute with'} ({value}). "
                f"Correct it, or read it as missing with --missing={value}."
            )
    return packed if is_by_rows else packed.T


def _as_slice(places: Ints) -> Ints | slice:
    """Ascending places as a slice if they have no gaps, since that needs no copy."""
    is_one_run = places[-1] - places[0] + 1 == len(places)
    return slice(places[0], places[-1] + 1) if is_one_run else places
