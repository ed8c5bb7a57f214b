"""The one error that users are meant to read."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


class InputError(ValueError):
    """A fault in the user's files or settings. The message names the place and the remedy."""


@contextmanager
def found_in(origin: str) -> Iterator[None]:
    """Name the file that an `InputError` of the block comes from, if there is one."""
    try:
        yield
    except InputError as error:
        raise InputError(f"In {origin}: {error}" if origin else str(error)) from error


def suggest(word: object, valid: Iterable[str], most: int = 30) -> str:
    """A sentence that names the valid word nearest to a wrong one, or lists the valid ones."""
    choices = list(valid)
    if nearest := get_close_matches(str(word), choices, n=1, cutoff=0.5):
        return f"Did you mean '{nearest[0]}'?"
    return f"Choose from: {', '.join(choices[:most])}{', ...' if len(choices) > most else ''}."
