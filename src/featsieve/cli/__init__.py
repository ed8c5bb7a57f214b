"""The `featsieve` command. Each subcommand is a module here, with `configure` and `run`."""

import os
import sys
from argparse import RawDescriptionHelpFormatter
from importlib import import_module
from io import TextIOWrapper

from featsieve import __version__
from featsieve.cli.parser import BriefParser
from featsieve.errors import InputError
from featsieve.runtime.collector import collect_seldom

COMMANDS = {
    "panel": "find a panel in your data, and how far to trust it",
    "run": "find the panel, and compare selectors and classifiers too",
    "inspect": "show how a file is read, and what is amiss with it",
    "rank": "print each feature's scores",
    "predict": "apply a saved model to new samples",
    "reproduce": "rerun both papers' studies",
}

EXAMPLES = """\
examples:
  featsieve inspect counts.tsv --samples sheet.xlsx --target status
  featsieve panel counts.tsv --samples sheet.xlsx --target status
  featsieve rank data.csv --method relieff,info_gain > scores.tsv
  featsieve predict results/counts/model.json new_counts.tsv
"""


def main(argv: list[str] | None = None) -> int:
    collect_seldom()
    arguments = sys.argv[1:] if argv is None else argv
    own_end = arguments.index("--") if "--" in arguments else len(arguments)
    parser = _parser()
    args = parser.parse_args(arguments[:own_end] or ["--help"])
    if own_end < len(arguments) and "snakemake_args" not in args:
        parser.error("only run and reproduce pass what follows -- to Snakemake")
    args.snakemake_args = arguments[own_end + 1 :]
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = args.run(args)
        sys.stdout.flush()
        return status
    except BrokenPipeError:  # as after `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        print("featsieve: interrupted. Run the same command to carry on.", file=sys.stderr)
        return 130
    except (InputError, OSError) as error:
        print(f"featsieve: error: {error}", file=sys.stderr)
        return 1


def _parser() -> BriefParser:
    parser = BriefParser(
        prog="featsieve",
        description="Find the few features that matter among thousands, and how far to trust them.",
        epilog=EXAMPLES,
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"featsieve {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(
            name,
            help=summary,
            description=f"{summary.capitalize()}.",
            formatter_class=RawDescriptionHelpFormatter,
        )
        module = import_module(f"featsieve.cli.{name}")
        module.configure(command)
        command.set_defaults(run=module.run)
    return parser
