"""Pick a file's reader. Each is imported on use, so that a file pays for one library only."""

import csv
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from featsieve.data.options import ReadOptions
from featsieve.data.readers.source import TextSource, open_text
from featsieve.data.readers.table import Table
from featsieve.errors import InputError

_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_R_FILES = (".rds", ".rda", ".rdata")
_BINARY = (*_WORKBOOKS, *_R_FILES, ".parquet", ".pq", ".h5ad", ".mat", ".npy", ".npz")
_UNSUPPORTED = (".qs", ".pkl", ".pickle", ".sav", ".loom", ".h5", ".tar", ".tgz")
_DAMAGE = (OSError, EOFError, zipfile.BadZipFile, zlib.error, lzma.LZMAError, csv.Error)


def read_table(path: Path, options: ReadOptions, is_sheet: bool = False) -> Table:
    with explaining_failures(path):
        table = _read_by_suffix(path, options, is_sheet)
    if not table.values.size:
        raise InputError(f"{table.source} has no rows of data.")
    table.interpret_words(options.missing, grouped=options.decimal is not None)
    return table


@contextmanager
def explaining_failures(path: Path) -> Iterator[None]:
    if not path.is_file():
        raise InputError(f"{path} is a folder." if path.is_dir() else f"There is no file {path}.")
    if not path.stat().st_size:
        raise InputError(f"{path} is empty.")
    try:
        yield
    except UnicodeError as error:
        raise InputError(
            f"{path} cannot be read as text. Save it as UTF-8, or name its encoding, as in "
            "--encoding cp1252 or --encoding utf-16-le."
        ) from error
    except _DAMAGE as error:
        raise InputError(
            f"{path} cannot be read: {error}. Check that the file is complete, and that its name "
            "ends as its format's should."
        ) from error


def _read_by_suffix(path: Path, options: ReadOptions, is_sheet: bool) -> Table:
    suffix, inner_suffix = path.suffix.lower(), Path(path.stem).suffix.lower()
    if suffix in _WORKBOOKS and not _is_text_named_xls(path):
        from featsieve.data.readers.excel import read_workbook

        return read_workbook(path, options, is_sheet)
    if suffix in (".parquet", ".pq"):
        from featsieve.data.readers.parquet import read_parquet

        return read_parquet(path)
    if suffix == ".h5ad":
        from featsieve.data.readers.h5ad import read_h5ad

        return read_h5ad(path, options)
    if suffix in _R_FILES:
        from featsieve.data.readers.r_data import read_r

        return read_r(path, options, is_sheet)
    if suffix in (".mat", ".npy", ".npz"):
        from featsieve.data.readers.arrays import read_matlab, read_numpy

        return (read_matlab if suffix == ".mat" else read_numpy)(path, options)
    if suffix in (".gz", ".bz2", ".xz", ".zip") and inner_suffix in (*_BINARY, ".tar"):
        raise InputError(f"Unpack {path} first: only a text file is read while compressed.")
    if suffix in _UNSUPPORTED:
        raise InputError(f"{path}: {suffix} files are not read. Save the table as CSV or Parquet.")
    with open_text(path, options) as source:
        return _read_text(source, options, is_sheet)


def _is_text_named_xls(path: Path) -> bool:
    """Sequencing services often give tab-separated text the suffix .xls."""
    with path.open("rb") as file:
        return path.suffix.lower() == ".xls" and b"\0" not in file.read(512)


def _read_text(source: TextSource, options: ReadOptions, is_sheet: bool) -> Table:
    """Text formats announce themselves in their first line, whatever the file is called."""
    from featsieve.data.readers import adat, arff, delimited, gct, geo

    lines = [source.line()]
    while lines[-1] and lines[-1].strip()[:1] in ("", "%") and len(lines) < 10_000:
        lines.append(source.line())
    first = lines[-1].strip()
    source.put_back(lines)
    if re.match(r"@(relation|attribute)\b", first, re.IGNORECASE):
        return arff.read_arff(source)
    if re.fullmatch(r"#1\.[23]", first):
        return gct.read_gct(source)
    if first.startswith(("!Series_", "!Sample_")):
        return geo.read_series_matrix(source, is_sheet)
    if first.startswith(("^HEADER", "!Checksum")):
        return adat.read_adat(source)
    return delimited.read_delimited(source, options, is_sheet)
