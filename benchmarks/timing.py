"""The stopwatch for featsieve and its Python peers alike. It needs the standard library alone."""

import time
from collections.abc import Callable
from typing import TypeVar

Answer = TypeVar("Answer")

ONE_THREAD = dict.fromkeys(
    [
        "OMP_NUM_THREADS",
        "OPENBLAS_NUM_THREADS",
        "NUMBA_NUM_THREADS",
        "POLARS_MAX_THREADS",
        "RAYON_NUM_THREADS",
    ],
    "1",
)


def best_cpu_seconds(call: Callable[[], Answer], budget: float) -> tuple[float, Answer]:
    """The fastest of the runs that `budget` CPU seconds allow, at least one, and the answer."""
    runs: list[float] = []
    while not runs or sum(runs) < budget:
        start = time.process_time()
        answer = call()
        runs.append(time.process_time() - start)
    return min(runs), answer
