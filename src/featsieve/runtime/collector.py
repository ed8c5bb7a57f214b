"""Less garbage collection, in a process that is featsieve's own: a fifth of a short job's time."""

import atexit
import gc


def collect_seldom() -> None:
    """Imports make a few hundred thousand objects that live to the end, and need no tracing."""
    gc.set_threshold(30_000)
    atexit.register(gc.freeze)
