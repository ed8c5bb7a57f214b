"""Progress of long work. Short work reports none."""

import sys
import time
from collections.abc import Callable
from itertools import count
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

SECONDS_BETWEEN_REPORTS = 10.0


def _print_on_terminal(text: str) -> None:
    if sys.stderr.isatty():
        print(f"featsieve: {text}", file=sys.stderr)


show: Callable[[str], None] = _print_on_terminal
"""Where reports go. A workflow job puts its own function here."""

announce: Callable[[str], None] = lambda step: None  # noqa: E731
"""Told of each step of the procedure. `featsieve panel` puts its own function here."""


def reporting(work: Callable[[Item], Result], total: int) -> Callable[[Item], Result]:
    """`work`, made to tell now and then how many of its `total` calls are done."""
    started = reported = time.monotonic()
    calls = count(1)

    def counted(item: Item) -> Result:
        nonlocal reported
        result, done = work(item), next(calls)
        if done < total and (now := time.monotonic()) - reported > SECONDS_BETWEEN_REPORTS:
            reported = now
            show(
                f"{done / total:.0%} done, about {(now - started) * (total / done - 1):.0f} s left"
            )
        return result

    return counted
