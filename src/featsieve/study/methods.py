"""The config's selectors and classifiers, built-in or plug-in, as `Method`s."""

import inspect
from typing import Any, get_type_hints

from featsieve.benchmark.classifiers.table import classifier
from featsieve.errors import InputError, suggest
from featsieve.runtime.methods import Method, implementation
from featsieve.selection.table import selector
from featsieve.study.names import check_name, check_unique

Entry = str | dict[str, Any]

# For each kind of method: the function that runs it, and how many arguments its engine gives it.
_ENTRY_POINTS = {
    "ranker": ("score", 1),
    "search": ("select", 2),
    "sized": ("select", 2),
    "subset": ("select", 1),
    "ensemble": ("select", 4),
    "all": ("select", 0),
    "builtin": ("classify", 1),
    "plugin": ("classify", 1),
}


def resolve_selectors(entries: list[Entry]) -> list[Method]:
    """An ensemble's members are the study's selectors of those names, or else the built-in ones."""
    listed = _by_name(entries, "selectors")

    def resolve(entry: dict[str, Any], inside: tuple[str, ...]) -> Method:
        name = entry["name"]
        if name in inside:
            raise InputError(f"The ensemble '{name}' is its own member. Correct its `members`.")
        if "import" in entry:
            from featsieve.selection.plugin import as_method

            method = as_method(name, entry["import"], entry.get("params", {}))
        else:
            method = selector(entry.get("method", name), **entry.get("params", {}))
            method["name"] = name
        if "members" in entry and "members" not in method:
            raise InputError(f"'{name}' has `members` but is no ensemble. Add `method: ensemble`.")
        if inside and method["kind"] == "all":
            raise InputError(f"'{name}' selects nothing, so it cannot vote in '{inside[-1]}'.")
        if "members" in method:
            names = entry.get("members", [member["name"] for member in method["members"]])
            members = [listed.get(member, {"name": member}) for member in names]
            method["members"] = [resolve(member, (*inside, name)) for member in members]
        return method

    return [resolve(entry, ()) for entry in listed.values()]


def resolve_classifiers(entries: list[Entry]) -> list[Method]:
    def resolve(entry: dict[str, Any]) -> Method:
        name, params = entry["name"], entry.get("params", {})
        if "import" in entry:
            from featsieve.benchmark.classifiers.plugin import as_method

            return as_method(name, entry["import"], params, entry.get("standardise", True))
        return {**classifier(entry.get("method", name), **params), "name": name}

    return [resolve(entry) for entry in _by_name(entries, "classifiers").values()]


def check_parameters(method: Method) -> None:
    """Refuse parameters that the method's signature does not take."""
    if not method["params"]:
        return
    from pydantic import TypeAdapter, ValidationError

    entry_point, n_given = _ENTRY_POINTS[method["kind"]]
    function = getattr(implementation(method), entry_point, None)
    known = list(inspect.signature(function).parameters)[n_given:] if function else []
    for name, value in method["params"].items():
        if name not in known:
            remedy = suggest(name, known) if known else "It takes none."
            raise InputError(f"'{method['name']}' has no parameter '{name}'. {remedy}")
        try:
            hint = get_type_hints(function, include_extras=True)[name]
            TypeAdapter(hint).validate_python(value, strict=True)
        except ValidationError as error:
            raise InputError(
                f"'{method['name']}' cannot take `{name}: {value!r}`. {error.errors()[0]['msg']}."
            ) from error


def _by_name(entries: list[Entry], key: str) -> dict[str, dict[str, Any]]:
    full = [_spelled_out(entry, key) for entry in entries]
    check_unique([entry["name"] for entry in full], key)
    return {entry["name"]: entry for entry in full}


def _spelled_out(entry: Entry, key: str) -> dict[str, Any]:
    if isinstance(entry, str):
        entry = {"import" if "." in entry or ":" in entry else "name": entry}
    if "import" in entry and "method" in entry:
        raise InputError(f"An entry of `{key}` has both `import` and `method`. Keep one.")
    path = entry.get("import") or entry.get("method", "")
    name = entry.get("name", path.replace(":", ".").rpartition(".")[2])
    check_name(name, key)
    return entry | {"name": name}


def with_members(methods: list[Method]) -> dict[str, Method]:
    """The methods and all their members, by name."""
    found = {method["name"]: method for method in methods}
    for method in methods:
        found |= with_members(method.get("members", []))
    return found
