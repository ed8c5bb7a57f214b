"""The options of `read_dataset`. The config schema and the flags derive from here."""

import codecs
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from featsieve.errors import InputError, suggest

_NAMES = {"type": ["array", "string"], "items": {"type": "string"}}

READ_OPTIONS: dict[str, dict[str, Any]] = {
    "target": {
        "type": "string",
        "description": "The column that holds each sample's class. By default, the one named "
        "class, label, target or the like.",
    },
    "samples": {
        "type": "string",
        "description": "A sample sheet: a table with a row for each sample, or a CLS file.",
    },
    "group": {
        "type": "string",
        "description": "The column that names each sample's patient. A patient's samples stay "
        "together in every split.",
    },
    "batch": {
        "type": "string",
        "description": "The column that names each sample's batch.",
    },
    "nominal": {
        **_NAMES,
        "description": "Features whose values are categories, not amounts: their names, or all.",
    },
    "transform": {
        "enum": ["none", "log2", "log_cpm"],
        "description": "Applied to each sample alone: log2 is log2(x + 1), and log_cpm is "
        "log2(counts per million + 1).",
    },
    "missing": {
        "type": ["array", "string", "number"],
        "items": {"type": ["number", "string"]},
        "description": "More codes for a missing value, such as -999 or n.d.",
    },
    "ignore": {
        **_NAMES,
        "description": "Features or samples to leave out, by name.",
    },
    "ids": {
        "type": "string",
        "description": "The column that names the rows, of the data file or the sample sheet.",
    },
    "orientation": {
        "enum": ["samples_in_rows", "features_in_rows"],
        "description": "Which way round the table is. By default, found from the sample ids or "
        "the target.",
    },
    "header": {
        "type": "boolean",
        "description": "Whether the table's first row names its columns. By default, found from "
        "that row.",
    },
    "decimal": {
        "enum": ["point", "comma"],
        "description": "The decimal mark. With this option the other mark may separate thousands.",
    },
    "encoding": {
        "type": "string",
        "description": "The encoding of text files that are not UTF-8, such as cp1252 or utf-16.",
    },
    "part": {
        "type": "string",
        "description": "Which part of the file holds the data: a workbook's sheet, an archive's "
        "member, an AnnData layer or a MATLAB variable.",
    },
}


@dataclass(frozen=True)
class ReadOptions:
    """The options in one form: each list is a tuple of text, however the user gave it."""

    target: str | None = None
    samples: str | None = None
    group: str | None = None
    batch: str | None = None
    nominal: tuple[str, ...] = ()
    transform: str | None = None
    missing: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    ids: str | None = None
    orientation: str | None = None
    header: bool | None = None
    decimal: str | None = None
    encoding: str | None = None
    part: str | None = None

    @classmethod
    def of(cls, **given: Any) -> "ReadOptions":
        return cls(
            **{name: _checked(name, value) for name, value in given.items() if value is not None}
        )

    @property
    def named_columns(self) -> list[str]:
        """The columns to which the user gave a role."""
        return [name for name in (self.target, self.group, self.batch, self.ids) if name]


def _checked(name: str, value: Any) -> Any:
    if name not in READ_OPTIONS:
        raise InputError(f"'{name}' is not a reading option. {suggest(name, READ_OPTIONS)}")
    schema = READ_OPTIONS[name]
    if "enum" in schema and value not in schema["enum"]:
        raise InputError(f"--{name} cannot be '{value}'. {suggest(value, schema['enum'])}")
    if name == "encoding":
        try:
            codecs.lookup(value)
        except LookupError:
            raise InputError(f"--encoding '{value}' is unknown. Try cp1252 or utf-16.") from None
    if "items" in schema:
        return _as_list(value)
    return bool(value) if schema.get("type") == "boolean" else str(value)


def _as_list(value: Any) -> tuple[str, ...]:
    if isinstance(value, str) or not isinstance(value, Iterable):
        value = str(value).split(",")
    return tuple(filter(None, (str(item).strip() for item in value)))
