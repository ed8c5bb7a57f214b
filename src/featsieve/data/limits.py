"""How large a dataset may be. Readers ask here before they allocate or unpack."""

from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil

from featsieve.data.problem import Bools, Floats
from featsieve.errors import InputError

MOST_SAMPLES = 200_000
MOST_FEATURES = 5_000_000
MOST_CELLS = 5_000_000_000
MOST_CLASSES = 1_000
WIDEST_LONG_TABLE = 200
LARGEST_VALUE = 1e150  # so that a sum of squares is finite
LONGEST_LINE = 128 << 20
# Real tables shrink by 2 to 50 times. Only one value repeated without end gets near this.
MOST_EXPANSION = 250
_ALWAYS_UNPACKED = 64 << 20
_BYTES_PER_LONG_CELL = 24  # most are words, which also keep their row and column
_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


def usable_memory() -> int:
    """The machine's memory in bytes, or the container's if that is less."""
    total = int(psutil.virtual_memory().total)
    with suppress(OSError, ValueError):  # no container, or its limit is "max"
        return min(total, int(_CONTAINER_LIMIT.read_text()))
    return total


def is_too_large(values: Floats) -> Bools:
    return np.abs(values) > min(LARGEST_VALUE, float(np.finfo(values.dtype).max))


def check_table_size(
    source: str, n_rows: int, n_columns: int, cell_bytes: int = 8, may_be_long: bool = False
) -> None:
    """Refuse a table, whichever way round it is, that is past a limit or the machine's memory.

    The rows of a long table are measurements, so there may be more of them than of features.
    """
    size = f"{source} holds about {n_rows:,} x {n_columns:,} values"
    shorter, longer = sorted((n_rows, n_columns))
    spare = 1.01  # for names, labels and annotation, and for an estimated row count
    is_long = may_be_long and n_columns <= WIDEST_LONG_TABLE
    cell_bytes = _BYTES_PER_LONG_CELL if is_long else cell_bytes
    if shorter * longer > MOST_CELLS * spare or (longer > MOST_FEATURES * spare and not is_long):
        raise InputError(f"{size}. {_limits()}")
    needed, usable = 1.5 * n_rows * n_columns * cell_bytes, usable_memory()
    if needed > usable:
        raise InputError(
            f"{size}, which need {needed / 1e9:.1f} GB of memory, and this machine has "
            f"{usable / 1e9:.1f} GB. Use a larger machine, or keep fewer features. A float32 "
            "Parquet or h5ad file needs half the memory of text."
        )


def check_dataset_size(source: str, n_samples: int, n_features: int) -> None:
    if n_samples > MOST_SAMPLES or n_features > MOST_FEATURES:
        raise InputError(
            f"{source} has {n_samples:,} samples and {n_features:,} features. {_limits()} "
            "If the table is the other way round, say so with --orientation."
        )


def check_unpacked_size(source: str, n_bytes: int) -> None:
    """Refuse a file that must be unpacked whole, and is then held three times over."""
    if (needed := 3 * n_bytes) > (usable := usable_memory()):
        raise InputError(
            f"{source} needs about {needed / 1e9:.1f} GB of memory to be read, and this machine "
            f"has {usable / 1e9:.1f} GB. Use a larger machine, or save the matrix as Parquet."
        )


def check_expansion(source: str, packed_bytes: int, unpacked_bytes: int) -> None:
    if unpacked_bytes > max(_ALWAYS_UNPACKED, MOST_EXPANSION * packed_bytes):
        raise InputError(
            f"{source} unpacks to more than {MOST_EXPANSION} times its size, which is the limit "
            "for a compressed file. If it is real data, unpack it first."
        )


def _limits() -> str:
    return (
        f"The limits are {MOST_SAMPLES:,} samples, {MOST_FEATURES:,} features and "
        f"{MOST_CELLS:,} values."
    )
