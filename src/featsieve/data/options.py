"""The options of `read_dataset`. The config schema and the flags derive from here."""

import codecs
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from featsieve.errors import InputError, suggest

KINDS = ("classes", "continuous", "survival")
_NAMES = {"type": ["array", "string"], "items": {"type": "string"}}
_FILE_OPTIONS = ("samples", "annotation")

READ_OPTIONS: dict[str, dict[str, Any]] = {
    "target": {
        "type": "string",
        "description": "The column that holds each sample's class, or the amount to predict. By "
        "default, the one named class, label, target or the like.",
    },
    "time": {
        "type": "string",
        "description": "For survival: the column of times to the event, or to the last follow-up.",
    },
    "event": {
        "type": "string",
        "description": "For survival: the column that says whether the event happened. Where its "
        "coding is open, add the values that mean it did, as in status=2.",
    },
    "outcome": {
        "enum": list(KINDS),
        "description": "The kind of outcome. It settles whether whole numbers are classes or "
        "amounts.",
    },
    "samples": {
        "type": "string",
        "description": "A sample sheet: a table with a row for each sample, or a CLS file.",
    },
    "join": {
        **_NAMES,
        "description": "More data files, one for each further cohort. They are read with the same "
        "options and joined on their shared features, and each is a batch.",
    },
    "group": {
        "type": "string",
        "description": "The column that names each sample's patient. A patient's samples stay "
        "together in every split. With none, no such column is looked for.",
    },
    "batch": {
        "type": "string",
        "description": "The column that names each sample's batch. With none, no such column is "
        "looked for.",
    },
    "annotation": {
        "type": "string",
        "description": "A table with a row for each feature, which gives its symbol or "
        "description.",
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
        "description": "Features, samples or columns to leave out: names, patterns such as MT-*, "
        "or a file with a name on each line.",
    },
    "include": {
        **_NAMES,
        "description": "What to keep although it would be set aside: columns as features, a label "
        "such as QC, or a value such as -99. With all, no column is set aside for how its "
        "values look.",
    },
    "quantity": {
        "type": "string",
        "description": "Which to take where each sample has several, such as iBAQ. In a long "
        "table, the column of values.",
    },
    "undetected": {
        "type": "number",
        "description": "The Ct that stands for Undetermined. By default 40, or the highest Ct if "
        "that is more.",
    },
    "ids": {
        "type": "string",
        "description": "The column that names the rows, of the data file or the sample sheet.",
    },
    "names": {
        "type": "string",
        "description": "The column that names the features, in a long table or one with features "
        "in rows.",
    },
    "orientation": {
        "enum": ["samples_in_rows", "features_in_rows", "long"],
        "description": "Which way round the table is; a long one has a row for each measurement. "
        "By default, found from the sample ids or the target.",
    },
    "cls": {
        "enum": ["by_number", "by_appearance"],
        "description": "How a CLS file's numbers take their names: counted from 0, as in "
        "GenePattern, or in order of appearance, as in GSEA.",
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
        "description": "The encoding of text files, if it is not UTF-8, UTF-16 or Windows-1252.",
    },
    "part": {
        "type": "string",
        "description": "Which part of the file holds the data: a workbook's sheet, an archive's "
        "member, an AnnData layer or raw, or a variable or assay of MATLAB or R.",
    },
}


@dataclass(frozen=True)
class ReadOptions:
    """The options in one form: each list is a tuple of text, however the user gave it."""

    target: str | None = None
    """With survival, it is `time`, since that column shows the layout as a class would."""
    time: str | None = None
    event: str | None = None
    outcome: str | None = None
    samples: str | None = None
    join: tuple[str, ...] = ()
    group: str | None = None
    batch: str | None = None
    nominal: tuple[str, ...] = ()
    transform: str | None = None
    missing: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    annotation: str | None = None
    include: tuple[str, ...] = ()
    quantity: str | None = None
    undetected: float | None = None
    ids: str | None = None
    names: str | None = None
    cls: str | None = None
    orientation: str | None = None
    header: bool | None = None
    decimal: str | None = None
    encoding: str | None = None
    part: str | None = None

    @staticmethod
    def of(**given: Any) -> "ReadOptions":
        checked = {name: _checked(name, x) for name, x in given.items() if x is not None}
        return ReadOptions(**checked | _survival_options(checked))

    @property
    def named_columns(self) -> list[str]:
        """The columns to which the user gave a role."""
        named = self.target, self.event, self.event_column, self.group, self.batch, self.ids
        return [name for name in dict.fromkeys(named) if name]

    @property
    def event_column(self) -> str | None:
        """`event` without its values, if it has any."""
        return self.event and (self.event.rpartition("=")[0].strip() or self.event)


def files_named_in(options: Mapping[str, Any]) -> list[str]:
    """The files besides the data that these options make `read_dataset` open."""
    lists = filter(is_file_of_names, _as_list(options.get("ignore", ())))
    named = (options[key] for key in _FILE_OPTIONS if options.get(key))
    return [*_as_list(options.get("join", ())), *named, *lists]


def with_absolute_paths(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options, so that they mean the same files from another folder."""
    changed: dict[str, Any] = {
        key: str(Path(options[key]).absolute()) for key in _FILE_OPTIONS if options.get(key)
    }
    if options.get("join"):
        changed["join"] = [str(Path(file).absolute()) for file in _as_list(options["join"])]
    if any(map(is_file_of_names, ignored := _as_list(options.get("ignore", ())))):
        changed["ignore"] = [str(Path(x).absolute()) if is_file_of_names(x) else x for x in ignored]
    return {**options, **changed}


def is_file_of_names(entry: str) -> bool:
    """A bare word is a name even if a file is called so."""
    return ("." in entry or "/" in entry) and os.path.isfile(entry)  # noqa: PTH113 (never raises)


def _survival_options(given: dict[str, Any]) -> dict[str, Any]:
    if given.keys().isdisjoint(["time", "event"]):
        if "target" in given and given.get("outcome") == "survival":
            raise InputError("--outcome survival takes --time and --event, in place of --target.")
        return {}
    if not given.keys() >= {"time", "event"}:
        raise InputError(
            "Survival takes both --time, the column of times, and --event, the column that says "
            "whether each ended in the event or was censored."
        )
    if "target" in given or given.get("outcome", "survival") != "survival":
        other = "--target" if "target" in given else f"--outcome {given['outcome']}"
        raise InputError(f"--time and --event make the outcome survival. Leave out {other}.")
    return {"target": given["time"], "outcome": "survival"}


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
    if schema.get("type") == "number":
        try:
            return float(value)
        except ValueError:
            raise InputError(f"--{name} must be a number, not '{value}'.") from None
    return bool(value) if schema.get("type") == "boolean" else str(value)


def _as_list(value: Any) -> tuple[str, ...]:
    if isinstance(value, str) or not isinstance(value, Iterable):
        value = str(value).split(",")
    return tuple(filter(None, (str(item).strip() for item in value)))
