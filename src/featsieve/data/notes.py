"""Notes on how a file was read. A warning among them also becomes one of the checks' findings."""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum

_WARNING = re.compile(r"Warning \((?P<topic>[^)]+)\): (?P<message>.*)", re.DOTALL)


class Role(StrEnum):
    """What a row or column is, if it is neither a sample nor a feature."""

    ID = "Ids"
    OUTCOME = "Outcome"
    SAMPLE_COLUMN = "Sample columns"
    ANNOTATION = "Annotation"
    PASSED_OVER = "Passed over"


def role_note(role: Role, reason: str, names: Sequence[str]) -> str:
    # A column that could have been a feature should not vanish in a count.
    return f"{role} ({reason}): {listed(names, 50 if role == Role.SAMPLE_COLUMN else 8)}."


def role_in(note: str) -> Role | None:
    """The role of a note that `role_note` made."""
    return next((role for role in Role if note.startswith(f"{role} (")), None)


def warning(topic: str, message: str) -> str:
    return f"Warning ({topic}): {message}"


def as_warning(note: str) -> tuple[str, str] | None:
    """The topic and message of a note that `warning` made."""
    parts = _WARNING.fullmatch(note)
    return (parts["topic"], parts["message"]) if parts else None


def listed(names: Iterable[str], most: int = 8) -> str:
    """The first few names, and how many more there are.

    >>> listed("abc", most=2)
    "'a', 'b' and 1 more"
    """
    names = list(names)
    shown = ", ".join(repr(name[:60]) for name in names[:most])
    return f"{shown} and {len(names) - most:,} more" if len(names) > most else shown
