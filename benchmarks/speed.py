"""Time featsieve's public functions beside their peers, and check that the answers agree.

Figures are warm CPU seconds on one thread, the best of several runs. Install the peers first with
benchmarks/install_peers.sh. The exit status is 1 if any answer differs.
"""

import argparse
import os
import subprocess
import sys
from functools import cache, lru_cache, partial

from threadpoolctl import threadpool_limits

from benchmarks.agreement import Array, Verdict
from benchmarks.inputs import SIZES, Size, generate
from benchmarks.jobs import JOBS
from benchmarks.reading import time_reading
from benchmarks.table import print_head, print_row
from benchmarks.timing import ONE_THREAD, best_cpu_seconds

NOTES = """
- "On a slice": the peer ran on that many rows and columns. Its time is scaled up in proportion to
  the columns and to the square of the rows, and the answers are compared on the slice. That
  understates WEKA's OneR, whose time grows faster than the number of columns.
- "Takes no missing values": the peer's time is for the same data before any cell was blanked.
- A peer is handed its own data structure ready-made. featsieve's time includes its input checks."""

_generate = lru_cache(maxsize=1)(generate)


def time_job(name: str, size_name: str, missing: bool, budget: float, cap: float) -> Verdict | str:
    """Print the row for one job on one dataset, and return what its last cell says."""
    job, size = JOBS[name], SIZES[size_name]
    X, y = _generate(size, missing, job.binned)
    prepared = job.prepare(X)
    job.ours(prepared, y)  # imports and compiles
    ours, answer = best_cpu_seconds(partial(job.ours, prepared, y), budget)

    part = job.peer_part(size_name, size)
    is_comparable = job.peer.takes_missing or not missing
    theirs = _time_peer(name, size, part, missing and is_comparable, budget, cap)
    outcome: Verdict | str
    if isinstance(theirs, str):
        seconds, outcome = None, theirs
    elif not is_comparable:
        seconds, outcome = theirs[0], "the peer takes no missing values"
    else:
        X, y = _corner(X, y, part)
        answer = answer if part == size else job.ours(job.prepare(X), y)
        seconds, outcome = theirs[0], job.compare(answer, theirs[1], X, y)
    peer = job.peer.name if part == size else f"{job.peer.name}, on a slice of {part}"
    print_row(job.title, f"{size}{', missing' if missing else ''}", ours, peer, seconds, outcome)
    return outcome


@cache
def _time_peer(
    name: str, size: Size, part: Size, missing: bool, budget: float, cap: float
) -> tuple[float, Array] | str:
    """The peer's seconds for the whole size and its answer on the part; or why there are none."""
    job = JOBS[name]
    if not job.peer.is_installed:
        return "the peer is not installed"
    X, y = _corner(*_generate(size, missing, job.binned), part)
    try:
        seconds, answer = job.peer.time(job.peer_method, X, y, budget, cap)
    except subprocess.TimeoutExpired:
        return f"the peer was stopped after {cap:g} s"
    # Only ReliefF is sliced by rows, and it compares every pair of them.
    return seconds * (size.columns / part.columns) * (size.rows / part.rows) ** 2, answer


def _corner(X: Array, y: Array, part: Size) -> tuple[Array, Array]:
    return X[: part.rows, : part.columns], y[: part.rows]


def parse_arguments() -> argparse.Namespace:
    jobs, kinds = [*JOBS, "reading"], ["complete", "missing"]
    sizes = "; ".join(f"{name}: {size}" for name, size in SIZES.items())
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("--jobs", nargs="+", choices=jobs, default=jobs)
    parser.add_argument("--sizes", nargs="+", choices=SIZES, help=sizes)
    parser.add_argument("--data", nargs="+", choices=kinds, default=kinds)
    parser.add_argument("--quick", action="store_true", help="the small size, and fewer runs")
    parser.add_argument("--cap", type=float, default=120, help="seconds before a peer is stopped")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    sizes = arguments.sizes or (["small"] if arguments.quick else list(SIZES))
    budget = 0.3 if arguments.quick else 0.7
    os.environ.update(ONE_THREAD)
    threadpool_limits(1)
    print_head()
    outcomes = [
        time_job(name, size, kind == "missing", budget, arguments.cap)
        for name in arguments.jobs
        if name in JOBS
        for size in sizes
        for kind in arguments.data
    ]
    if "reading" in arguments.jobs:
        outcomes += time_reading(with_large="large" in sizes, budget=budget)
    print(NOTES)
    return int(any(isinstance(outcome, Verdict) and not outcome.agrees for outcome in outcomes))


if __name__ == "__main__":
    sys.exit(main())
