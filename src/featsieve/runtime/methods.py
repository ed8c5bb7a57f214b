"""A selector or classifier as plain data, so that a job imports only the methods that it runs."""

from importlib import import_module
from types import ModuleType
from typing import Any, NotRequired, TypedDict


class Method(TypedDict):
    """A row of a method table, with the user's parameters filled in."""

    name: str
    builtin: NotRequired[str]
    """Its name in the table, whatever the study calls it. A plug-in has none."""
    kind: str
    module: str
    params: dict[str, Any]
    members: NotRequired[list["Method"]]


def implementation(method: Method) -> ModuleType:
    return import_module(method["module"])
