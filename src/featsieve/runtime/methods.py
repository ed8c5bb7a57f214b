"""A selector or classifier as plain data, so that a job imports only the methods that it runs."""

from collections.abc import Callable
from functools import reduce
from importlib import import_module
from types import ModuleType
from typing import Any, NotRequired, TypedDict

from featsieve.errors import InputError


class Method(TypedDict):
    """A row of a method table, with the user's parameters filled in."""

    name: str
    kind: str
    module: str
    params: dict[str, Any]
    members: NotRequired[list["Method"]]


def implementation(method: Method) -> ModuleType:
    return import_module(method["module"])


def import_plugin(path: str) -> Callable[..., Any]:
    """The class or function that an import path such as `sklearn.svm.SVC` names."""
    module, _, name = path.rpartition(":" if ":" in path else ".")
    try:
        return reduce(getattr, name.split("."), import_module(module))  # type: ignore[arg-type]
    except (ImportError, AttributeError, ValueError) as error:
        raise InputError(
            f"Cannot import '{path}': {error}. Give it as package.module.Name, and install the "
            "package or put the module beside the config file."
        ) from error
