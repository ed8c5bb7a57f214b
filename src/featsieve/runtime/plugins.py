"""Users' own selectors, score functions and classifiers, named by import path."""

import inspect
from collections.abc import Callable
from importlib import import_module
from operator import attrgetter
from typing import Any

from featsieve.errors import InputError


def import_plugin(path: str) -> Callable[..., Any]:
    """The class or function that an import path such as `sklearn.svm.SVC` names."""
    module, _, name = path.rpartition(":" if ":" in path else ".")
    try:
        return attrgetter(name)(import_module(module))
    except Exception as error:
        raise InputError(
            f"Cannot import '{path}': {error}. Give it as package.module.Name, and install the "
            "package or put the module beside the config file."
        ) from error


def build(path: str, arguments: dict[str, Any], seed: int = 0) -> Any:
    """An instance of the plug-in, seeded unless the arguments seed it."""
    plugin = import_plugin(path)
    seeding = (
        {"random_state": seed} if "random_state" in inspect.signature(plugin).parameters else {}
    )
    try:
        return plugin(**seeding | resolve_arguments(arguments, seed))
    except TypeError as error:
        raise InputError(f"'{path}' does not take these `params`: {error}.") from error


def resolve_arguments(arguments: dict[str, Any], seed: int) -> dict[str, Any]:
    """An argument may itself be `{import: ..., params: ...}`, as RFE's `estimator` must."""

    def resolve(value: Any) -> Any:
        if not (isinstance(value, dict) and "import" in value):
            return value
        if inspect.isclass(plugin := import_plugin(value["import"])):
            return build(value["import"], value.get("params", {}), seed)
        return plugin

    return {name: resolve(value) for name, value in arguments.items()}
