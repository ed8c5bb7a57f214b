"""How many of the workflow's jobs are done: a bar on a terminal, and plain lines in a log."""

import sys
from time import monotonic

from tqdm import tqdm

_BAR = "{percentage:3.0f}%|{bar:24}| {n}/{total} jobs, {elapsed}{postfix}"
_LINE = "{n}/{total} jobs, {elapsed}{postfix}"
_SECONDS_BETWEEN_LINES = 30


class Progress:
    def __init__(self, total: int) -> None:
        self._bar = tqdm(total=total, bar_format=_BAR, miniters=0, disable=None)
        self._total, self._done = total, 0
        self._started = self._last_line = monotonic()

    def show(self, done: int | None = None, detail: str = "") -> None:
        """`detail` is a long job's word on its own progress."""
        self._done, now = done or self._done, monotonic()
        if not self._bar.disable:
            self._bar.set_postfix_str(detail, refresh=False)
            self._bar.update(self._done - self._bar.n)
        elif done == self._total or now - self._last_line >= _SECONDS_BETWEEN_LINES:
            self._last_line, elapsed = now, now - self._started
            line = tqdm.format_meter(
                self._done, self._total, elapsed, bar_format=_LINE, postfix=detail
            )
            print(line, file=sys.stderr)

    def say(self, text: str) -> None:
        tqdm.write(text, file=sys.stderr)

    def close(self) -> None:
        self._bar.close()
