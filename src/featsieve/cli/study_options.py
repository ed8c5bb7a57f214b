"""The flags that `panel`, `run` and `reproduce` share."""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path

from featsieve.runtime.threads import thread_count


def add_study_arguments(parser: ArgumentParser, is_workflow: bool = True) -> None:
    flags = parser.add_argument_group("running the study")
    flags.add_argument(
        "--out",
        metavar="DIR",
        type=_folder,
        default="results",
        help="The results folder, by default results.",
    )
    flags.add_argument(
        "--cores", metavar="N", type=_count, default=thread_count(), help="By default all."
    )
    if is_workflow:
        flags.add_argument("--slurm", action="store_true", help="Submit the jobs to Slurm.")
        parser.set_defaults(snakemake_args=[])


def _folder(text: str) -> Path:
    if Path(text).is_file():
        raise ArgumentTypeError(f"'{text}' is a file. Give a folder for the results.")
    return Path(text)


def _count(text: str) -> int:
    if text == "all":
        return thread_count()
    if not text.isdigit() or int(text) < 1:
        raise ArgumentTypeError(f"give a whole number of 1 or more, not '{text}'.")
    return int(text)
