"""End the workflow when the command that started it is killed, so that no run goes on unowned."""

import os
from contextlib import suppress
from threading import Thread

LIFELINE = "FEATSIEVE_LIFELINE"
"""Holds the reading end of a pipe. The command has the other end, and never writes."""


def end_with_parent() -> None:
    if descriptor := os.environ.pop(LIFELINE, None):
        Thread(target=_end_when_closed, args=[int(descriptor)], daemon=True).start()


def _end_when_closed(descriptor: int) -> None:
    os.read(descriptor, 1)
    import psutil

    for job in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            job.kill()
    os._exit(1)
