"""Reading a config, and checking it against the schema. The schema also holds the defaults."""

from copy import deepcopy
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from featsieve.data.options import READ_OPTIONS
from featsieve.errors import InputError
from featsieve.panel.settings import BOTH, PANEL, STUDY, settings_schema
from featsieve.runtime.files import BUNDLE
from featsieve.runtime.schemas import first_fault

Config = dict[str, Any]

PAPERS_CONFIG = BUNDLE / "config" / "papers.yaml"
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def read_config(path: str | Path) -> Config:
    try:
        with Path(path).open("rb") as file:
            config = yaml.load(file, _Loader)
    except OSError as error:
        raise InputError(f"Cannot read the config '{path}': {error.strerror}.") from error
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        place = f" at line {mark.line + 1}, column {mark.column + 1}" if mark else ""
        problem = getattr(error, "problem", "it is not UTF-8 text")
        raise InputError(f"The config '{path}' is not valid YAML{place}: {problem}.") from error
    if not isinstance(config, dict | None):
        raise InputError(f"The config '{path}' must hold keys and values, such as `k: [5, 10]`.")
    return config or {}


def stack_on_default(given: Config, overrides: Config) -> Config:
    """The study that a workflow was asked for. `overrides` are the keys given on the command line.

    A config file that names datasets is a whole study. Anything else changes config/config.yaml.
    """
    # Snakemake leaves the items of `--config k=[5,10]` as text.
    given = given | {key: _retyped(given[key]) for key in overrides if key in given}
    if "datasets" in given and "datasets" not in overrides:
        return given
    own = Path("config/config.yaml")
    default = read_config(own if own.exists() else BUNDLE / own)
    if "datasets" in given:
        default.pop("replicate", None)
    return default | given


def complete(config: Config, origin: str) -> Config:
    """The config, checked and with its defaults. `origin` names it in error messages."""
    config = _with_lists(config, schema()["properties"])
    if fault := first_fault(config, schema()):
        place, problem = fault
        raise InputError(f"In {origin or 'the config'}{place and ', at '}{place}: {problem}")
    return _with_defaults(config, schema())


@cache
def schema() -> Config:
    whole = read_config(Path(__file__).with_name("schema.yaml"))
    design = whole["$defs"].pop("design")["properties"]
    design |= settings_schema(STUDY, BOTH)
    design["panel"]["properties"] |= settings_schema(PANEL, BOTH, with_defaults=False)
    dataset = whole["$defs"]["dataset"]["properties"]
    dataset |= READ_OPTIONS | design
    whole["properties"] |= design
    return whole


def schema_text() -> str:
    """workflow/schemas/config.schema.yaml, which other tools can use by itself."""
    text = yaml.safe_dump(schema(), sort_keys=False, width=100, default_flow_style=None)
    return f"# `make format` writes this from featsieve.study.config.\n{text}"


def _retyped(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _retyped(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_retyped(item) for item in value]
    if isinstance(value, str) and value.replace(".", "", 1).isdigit():
        return float(value) if "." in value else int(value)
    return {"true": True, "false": False}.get(str(value).lower(), value)


def _with_lists(config: Config, properties: Config) -> Config:
    """`k: 10` means `k: [10]`, and `selectors: relieff` means `selectors: [relieff]`."""

    def is_lone_item(key: str, value: Any) -> bool:
        takes_list = "array" in properties.get(key, {}).get("type", [])
        # The panel's settings read a lone text themselves: it may be "a,b", or a file's path.
        is_own = key in settings_schema(BOTH) and isinstance(value, str)
        return takes_list and isinstance(value, int | str) and not is_own

    return {key: [value] if is_lone_item(key, value) else value for key, value in config.items()}


def _with_defaults(config: Config, part: Config) -> Config:
    filled = dict(config)
    for key, rule in part["properties"].items():
        if "default" in rule:
            filled.setdefault(key, deepcopy(rule["default"]))
            if rule.get("type") == "object" and "properties" in rule:
                filled[key] = _with_defaults(filled[key], rule)
    return filled
