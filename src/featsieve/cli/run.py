"""`featsieve run`: the whole study on a user's data."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from featsieve.cli.data_options import add_data_arguments, data_options
from featsieve.cli.study_options import add_study_arguments

EXAMPLES = """\
examples:
  featsieve run data.csv
  featsieve run counts.tsv --samples sheet.xlsx --target status --transform log_cpm
  featsieve run data.csv --group patient --config study.yaml --out "my results"
  featsieve run data.csv -- --dry-run       (what follows -- goes to Snakemake)

The same command carries on after an interruption, and reruns only what has changed.
"""


def configure(parser: ArgumentParser) -> None:
    add_data_arguments(parser)
    parser.add_argument(
        "--config", metavar="FILE", type=Path, help="YAML that sets selectors, k, folds and so on."
    )
    parser.add_argument(
        "--leave-batch-out", action="store_true", help="Test on each --batch in turn."
    )
    add_study_arguments(parser)
    parser.epilog = EXAMPLES


def run(args: Namespace) -> int:
    from featsieve.cli.launch import Study
    from featsieve.study.config import read_config

    config = read_config(args.config) if args.config else {}
    config["datasets"] = [_dataset_entry(args, config)]
    if args.leave_batch_out:
        config["datasets"][0]["splitter"] = "batch"
    study = Study(config, args, args.config)
    study.check_data()
    study.set_up()
    return study.finish(study.run())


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


def _origin(entry: dict[str, Any]) -> Path | str:
    return Path(entry["path"]).resolve() if "path" in entry else entry["name"]
