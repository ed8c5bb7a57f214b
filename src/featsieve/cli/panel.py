"""`featsieve panel`: from a file to the answer and its report, in one process."""

import os
import sys
from argparse import ArgumentParser, Namespace
from time import monotonic

from featsieve.cli.own_study import add_own_study_arguments, own_study
from featsieve.cli.study_options import add_study_arguments

EXAMPLES = """\
examples:
  featsieve panel data.csv
  featsieve panel counts.tsv --samples sheet.xlsx --target status
  featsieve panel data.csv --covariates age,sex --k 5,10 --out "my results"
"""


def configure(parser: ArgumentParser) -> None:
    add_own_study_arguments(parser)
    add_study_arguments(parser, is_workflow=False)
    parser.epilog = EXAMPLES


def run(args: Namespace) -> int:
    # Before NumPy loads, so that BLAS starts no threads that would only spin.
    os.environ.update(OMP_NUM_THREADS=str(args.cores), OPENBLAS_NUM_THREADS="1")
    from featsieve.cli.closing import closing_lines
    from featsieve.runtime import progress
    from featsieve.study.answer import answer
    from featsieve.study.plan import make_plan

    origin = f"'{args.config}'" if args.config else ""
    config = own_study(args)
    config.pop("replicate", None)
    plan = make_plan(config, origin, [args.config.parent] if args.config else [])
    (dataset,) = plan["datasets"].values()
    dataset["panel"]["enabled"], started = True, monotonic()

    def say(text: str) -> None:
        print(f"[{monotonic() - started:3.0f} s] {text}", file=sys.stderr, flush=True)

    progress.announce = progress.show = say
    answer(dataset, args.out)
    print(file=sys.stderr)
    print("\n".join(closing_lines(args.out, plan, with_scores=False)))
    return 0
