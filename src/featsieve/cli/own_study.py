"""The study that `panel` and `run` make of a data file, its flags and a config."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path
from typing import Any

from featsieve.cli.data_options import add_data_arguments, data_options
from featsieve.errors import InputError
from featsieve.panel.settings import DECLARED, PANEL, PanelSettings

_FLAGGED = {name: each.metadata for name, each in DECLARED.items() if each.metadata["flag"]}


def add_own_study_arguments(parser: ArgumentParser) -> None:
    add_data_arguments(parser)
    flags = parser.add_argument_group("the panel")
    for name, declared in _FLAGGED.items():
        meaning = declared["schema"]["description"].replace("%", "%%")
        action = "append" if name == "validation" else "store"
        flags.add_argument(f"--{name}", action=action, metavar=declared["flag"], help=meaning)
    flags.add_argument(
        "--leave-batch-out", action="store_true", help="Test on each --batch in turn."
    )
    flags.add_argument("--config", metavar="FILE", type=Path, help="YAML with any other settings.")


def own_study(args: Namespace) -> dict[str, Any]:
    from featsieve.study.config import read_config

    config = read_config(args.config) if args.config else {}
    entry = _dataset_entry(args, config)
    texts = {name: text for name in _FLAGGED if (text := getattr(args, name)) is not None}
    settings = PanelSettings.of_flags(texts)
    for name in texts:
        entry["panel"] = entry.get("panel", {}) | {name: getattr(settings, name)}
        if _FLAGGED[name]["where"] != PANEL:
            entry[name] = entry["panel"].pop(name)
    if args.samples and args.validation:
        entry["validation"] = [_with_sheet(cohort, args) for cohort in entry["validation"]]
    if args.leave_batch_out:
        entry["splitter"] = "batch"
    return config | {"datasets": [entry]}


def _dataset_entry(args: Namespace, config: dict[str, Any]) -> dict[str, Any]:
    """DATA with its flags, on top of the config's entry for the same file, if it has one."""
    from featsieve.study.config import complete
    from featsieve.study.sources import spelled_out

    entry = spelled_out({"path": args.data} if Path(args.data).is_file() else args.data)
    listed = complete(config, f"'{args.config}'")["datasets"] if "datasets" in config else []
    for other in map(spelled_out, listed):
        if _origin(other) == _origin(entry):
            entry = other
        else:
            print(f"note: only {args.data} is studied, not '{other['name']}'.", file=sys.stderr)
    return entry | data_options(args)


def _with_sheet(cohort: dict[str, Any], args: Namespace) -> dict[str, Any]:
    """A validation file goes with the training data's sample sheet, if that has its samples."""
    from featsieve.data.reading import read_dataset

    if not args.samples.lower().endswith(".cls"):  # which goes by order, and so fits anything
        with suppress(InputError):
            read_dataset(cohort["path"], **data_options(args) | {"join": None, "ignore": None})
            return cohort | {"samples": args.samples}
    return cohort


def _origin(entry: dict[str, Any]) -> Path | str:
    return Path(entry["path"]).resolve() if "path" in entry else entry["name"]
