"""Checks on a method's parameters, for Python callers, whom no config schema guards."""

from collections.abc import Collection
from numbers import Integral

from featsieve.errors import InputError, suggest


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"There is no {name} {value!r}. {suggest(value, choices)}")


def check_count(name: str, value: object, least: int = 1) -> None:
    if not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"{name} is {value!r}. Give a whole number of {least} or more.")
