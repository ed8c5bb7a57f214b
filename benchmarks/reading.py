"""`read_dataset` beside `pandas.read_csv`, on text files either way round, and long."""

import tempfile
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import featsieve
from benchmarks.agreement import Array, Verdict
from benchmarks.inputs import Size
from benchmarks.table import print_row
from benchmarks.timing import best_cpu_seconds

BASE = Size(100, 50_000, 2)
LARGE = Size(1000, 50_000, 2)
LONG = [Size(50, 20_000, 2), Size(500, 20_000, 2)]
LINEARITY_FACTOR = 10
ORIENTATIONS = ["samples in rows", "features in rows"]

# Joining ready-made words writes 50 million cells in seconds.
_WORDS = np.array([b"%.4f" % value for value in np.linspace(-2, 16, 180_001)], dtype=object)


def time_reading(with_large: bool, budget: float) -> list[Verdict]:
    """Print a row for each size and orientation, and one for how the time grows with the size."""
    verdicts = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for orientation in ORIENTATIONS:
            _time_ours(folder, Size(10, 100, 2), orientation, budget=0)  # imports and compiles
            for size in [BASE, LARGE] if with_large else [BASE]:
                verdicts.append(_beside_pandas(folder, size, orientation, budget))
            most = BASE.columns * (LINEARITY_FACTOR if with_large else 1)
            _print_growth(folder, BASE._replace(columns=most), orientation, budget)
        if with_large:
            verdicts += [_long_beside_pandas(folder, size, budget) for size in LONG]
    return verdicts


def _long_beside_pandas(folder: Path, size: Size, budget: float) -> Verdict:
    """A table with a row for each measurement, which pandas reads and pivots."""
    words = np.random.default_rng(0).integers(len(_WORDS), size=size[:2], dtype=np.int32)
    rows = (
        [b"s%05d" % row, b"c%d" % (row % size.classes), b"gene%05d" % column, word]
        for row in range(size.rows)
        for column, word in enumerate(_WORDS[words[row]].tolist())
    )
    _write_csv(data := folder / "long.csv", [b"sample", b"class", b"gene", b"value"], rows)
    ours, X = best_cpu_seconds(lambda: featsieve.read_dataset(data).X, budget)
    theirs, frame = best_cpu_seconds(
        lambda: pd.read_csv(data).pivot(index="sample", columns="gene", values="value"), budget
    )
    difference = np.abs(X - frame.to_numpy()).max()
    verdict = Verdict(bool(difference <= 1e-6), f"differ by {difference:.1g}")
    print_row("reading CSV", f"{size}, long", ours, "pandas", theirs, verdict)
    return verdict


def _beside_pandas(folder: Path, size: Size, orientation: str, budget: float) -> Verdict:
    ours, X = _time_ours(folder, size, orientation, budget)
    theirs, frame = best_cpu_seconds(partial(pd.read_csv, folder / "data.csv", index_col=0), budget)
    values = (frame.iloc[:, 1:] if orientation == "samples in rows" else frame.T).to_numpy()
    difference = np.abs(X - values).max()
    verdict = Verdict(bool(difference <= 1e-6), f"differ by {difference:.1g}")
    print_row("reading CSV", f"{size}, {orientation}", ours, "pandas", theirs, verdict)
    return verdict


def _print_growth(folder: Path, size: Size, orientation: str, budget: float) -> None:
    tenth = size._replace(columns=size.columns // LINEARITY_FACTOR)
    before = _time_ours(folder, tenth, orientation, budget)[0]
    # As many runs for both: the best of several would flatter the small file beside a single run.
    after = _time_ours(folder, size, orientation, budget * LINEARITY_FACTOR)[0]
    growth = f"{after / before:.1f} times as long as {tenth}"
    print_row("reading CSV", f"{size}, {orientation}", after, "", None, growth)


def _time_ours(folder: Path, size: Size, orientation: str, budget: float) -> tuple[float, Array]:
    """Write data.csv, with a sample sheet if it needs one, and time reading it."""
    words = np.random.default_rng(0).integers(len(_WORDS), size=size[:2], dtype=np.int32)
    features = [b"gene%d" % column for column in range(size.columns)]
    samples = [[b"s%d" % row, b"c%d" % (row % size.classes)] for row in range(size.rows)]
    data, sheet = folder / "data.csv", None
    if orientation == "samples in rows":
        rows = (
            [*sample, *_WORDS[row].tolist()] for sample, row in zip(samples, words, strict=True)
        )
        _write_csv(data, [b"sample", b"class", *features], rows)
    else:
        rows = ([name, *_WORDS[row].tolist()] for name, row in zip(features, words.T, strict=True))
        _write_csv(data, [b"gene", *(name for name, _ in samples)], rows)
        _write_csv(sheet := folder / "samples.csv", [b"sample", b"class"], samples)
    return best_cpu_seconds(lambda: featsieve.read_dataset(data, samples=sheet).X, budget)


def _write_csv(path: Path, header: list[bytes], rows: Iterable[list[bytes]]) -> None:
    with path.open("wb") as file:
        file.write(b",".join(header) + b"\n")
        file.writelines(b",".join(row) + b"\n" for row in rows)
