"""`featsieve run`: a user's answer, and the whole grid of selectors and classifiers."""

from argparse import ArgumentParser, Namespace

from featsieve.cli.own_study import add_own_study_arguments, own_study
from featsieve.cli.study_options import add_study_arguments

EXAMPLES = """\
examples:
  featsieve run data.csv
  featsieve run counts.tsv --samples sheet.xlsx --target status
  featsieve run data.csv --group patient --config study.yaml --out "my results"
  featsieve run data.csv -- --dry-run       (what follows -- goes to Snakemake)

The same command carries on after an interruption, and reruns only what has changed.
"""


def configure(parser: ArgumentParser) -> None:
    add_own_study_arguments(parser)
    add_study_arguments(parser)
    parser.epilog = EXAMPLES


def run(args: Namespace) -> int:
    from featsieve.cli.launch import Study

    study = Study(own_study(args), args, args.config)
    study.check_data()
    study.set_up()
    return study.finish(study.run())
