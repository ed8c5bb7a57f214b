"""JSON that any reader accepts: no NaN, and never half-written."""

import json
import re
from pathlib import Path
from typing import Any

from featsieve.runtime.files import replacing

_LIST_OF_NUMBERS = re.compile(r"\[\n[-+.\de,\s]+\]")


def write_json(document: Any, path: str | Path) -> None:
    """A list of numbers stays on one line."""
    text = json.dumps(document, indent=1, allow_nan=False, default=lambda array: array.tolist())
    text = _LIST_OF_NUMBERS.sub(lambda found: f"[{' '.join(found[0][1:-1].split())}]", text)
    with replacing(path) as draft:
        draft.write_text(text + "\n", encoding="utf-8")


def without_nan(document: Any) -> Any:
    """With None for each figure that is undefined."""
    if isinstance(document, dict):
        return {key: without_nan(item) for key, item in document.items()}
    if isinstance(document, list):
        return list(map(without_nan, document))
    return None if isinstance(document, float) and document != document else document
