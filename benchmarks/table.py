"""The Markdown table that the timings are printed in, a row as soon as it is known."""

import os
import platform
import re
from collections.abc import Container
from importlib.metadata import version
from pathlib import Path

import psutil

from benchmarks.agreement import Verdict

COLUMNS = ["job", "data", "featsieve, s", "peer", "peer, s", "ratio", "answers agree"]


def print_head(columns: list[str] = COLUMNS, are_numbers: Container[int] = (2, 4, 5)) -> None:
    libraries = ", ".join(f"{name} {version(name)}" for name in ("featsieve", "numpy", "numba"))
    memory = psutil.virtual_memory().total / 2**30
    print(
        f"{_processor()}, {os.cpu_count()} cores, {memory:.0f} GB, {platform.system()}. "
        f"Python {platform.python_version()}, {libraries}.\n"
    )
    print_cells(columns)
    print_cells(["--:" if place in are_numbers else "---" for place in range(len(columns))])


def print_row(
    job: str, data: str, ours: float, peer: str, theirs: float | None, outcome: Verdict | str
) -> None:
    """The ratio is the peer's time over ours, so above 1 featsieve is the faster."""
    peer_cells = ["", ""] if theirs is None else [_rounded(theirs), f"{_rounded(theirs / ours)}x"]
    print_cells([job, data, _rounded(ours), peer, *peer_cells, str(outcome)])


def print_cells(cells: list[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def _rounded(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def _processor() -> str:
    listing = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", listing.read_text()) if listing.exists() else None
    return model[1] if model else platform.machine()
