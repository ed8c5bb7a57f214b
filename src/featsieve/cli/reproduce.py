"""`featsieve reproduce`: both papers' full grids, and the replication record."""

import sys
from argparse import ArgumentParser, Namespace

from featsieve.cli.study_options import add_study_arguments
from featsieve.data.catalogue import CATALOGUE
from featsieve.errors import InputError, suggest


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--mirror",
        metavar="DIR",
        help="A folder of files named after the datasets, used in place of downloads.",
    )
    parser.add_argument(
        "--datasets",
        metavar="A,B",
        default=",".join(CATALOGUE),
        help=f"Some of {', '.join(CATALOGUE)}. By default all.",
    )
    add_study_arguments(parser)
    parser.epilog = (
        "examples:\n  featsieve reproduce --datasets lung_cancer,colon     (both are bundled)\n"
        "  featsieve reproduce --mirror /data/mirror --out papers"
    )


def run(args: Namespace) -> int:
    from featsieve.cli.launch import Study
    from featsieve.study.config import PAPERS_CONFIG, read_config

    names = [name.strip() for name in args.datasets.split(",")]
    if unknown := [name for name in names if name not in CATALOGUE]:
        raise InputError(f"Neither paper used '{unknown[0]}'. {suggest(unknown[0], CATALOGUE)}")
    papers = read_config(PAPERS_CONFIG) | {"mirror": args.mirror}

    def study_of(chosen: list[str]) -> Study:
        entries = [entry for entry in papers["datasets"] if entry["name"] in chosen]
        study = Study(papers | {"datasets": entries}, args, PAPERS_CONFIG)
        study.set_up()
        return study

    # Fetch all first, so that a dataset that cannot be had costs the others nothing.
    study = study_of(names)
    fetching = study.run("prepare")
    missing = [name for name in names if fetching.failed and not study.is_prepared(name)]
    if len(missing) == len(names) or (fetching.failed and not missing):
        return study.finish(fetching)
    study = study_of([name for name in names if name not in missing])
    status = study.finish(study.run())
    if missing:
        fetching.print_errors()
        print(
            f"featsieve: error: no results for {', '.join(missing)}. Put each in a folder as "
            "NAME.arff or NAME.csv, and run again with --mirror FOLDER.",
            file=sys.stderr,
        )
    return status or int(bool(missing))
