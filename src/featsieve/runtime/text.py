"""Users' text in a table's cell. A spreadsheet runs a cell that starts like a formula."""

import re
from typing import Any

_FORMULA = re.compile(r"'*\s*[=+\-@]")
_NUMBER = re.compile(r"[+-]?[\d.]*(e[+-]?\d+)?")


def as_cell(value: Any) -> Any:
    """Text that could run gets a leading apostrophe, which marks it as text."""
    return f"'{value}" if _could_run(value) else value


def from_cell(value: Any) -> Any:
    return value[1:] if _could_run(value) and value.startswith("'") else value


def _could_run(value: Any) -> bool:
    return isinstance(value, str) and bool(_FORMULA.match(value)) and not _NUMBER.fullmatch(value)
