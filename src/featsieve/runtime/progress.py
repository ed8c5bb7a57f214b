"""Progress of long work, on standard error. Short work shows none."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")
Result = TypeVar("Result")

QUIET_SECONDS = 15


@contextmanager
def counting(
    work: Callable[[Item], Result], total: int, unit: str
) -> Iterator[Callable[[Item], Result]]:
    """Yield `work`, made to count each of its `total` calls."""
    with tqdm(total=total, unit=unit, delay=QUIET_SECONDS, mininterval=5, leave=False) as bar:

        def counted(item: Item) -> Result:
            result = work(item)
            bar.update()
            return result

        yield counted
