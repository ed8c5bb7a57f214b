"""Checking settings against a JSON schema, with errors that users can act on."""

from collections.abc import Iterable
from typing import Any

from jsonschema import Draft202012Validator, ValidationError

from featsieve.errors import suggest


def first_fault(settings: dict[str, Any], schema: dict[str, Any]) -> tuple[str, str] | None:
    """Where the settings break the schema, and how. The place is empty at the top."""
    errors = list(Draft202012Validator(schema).iter_errors(settings))
    if not errors:
        return None
    # A mistyped key also causes a missing one, and is the more useful to hear of.
    first = min(errors, key=lambda error: error.validator != "additionalProperties")
    return _place(first.absolute_path), _explain(first)


def _place(path: Iterable[str | int]) -> str:
    steps = [f"item {step + 1}" if isinstance(step, int) else f"`{step}`" for step in path]
    return " > ".join(steps)


def _explain(error: ValidationError) -> str:
    rule: Any = error.schema
    given: Any = error.instance
    if error.validator == "additionalProperties":
        unknown = next(key for key in given if key not in rule["properties"])
        if not error.path and unknown in rule.get("$defs", {}).get("dataset", {}).get(
            "properties", {}
        ):
            return f"'{unknown}' belongs in an entry of `datasets`, beside its `path`."
        return f"There is no key '{unknown}'. {suggest(unknown, rule['properties'])}"
    if error.validator == "enum":
        return f"{given!r} is not allowed. {suggest(given, rule['enum'])}"
    if error.validator == "type" and "enabled" in rule.get("properties", {}):
        return f"{given!r} is not allowed. Write `{{enabled: true}}` or `{{enabled: false}}`."
    problem = f"{given!r} is not allowed" if error.validator == "pattern" else error.message
    meaning = f" It means: {rule['description']}" if error.path and "description" in rule else ""
    return f"{problem}.{meaning} See config/README.md."
