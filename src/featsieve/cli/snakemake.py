"""Run Snakemake in a results folder, with one progress bar in place of its job log."""

import os
import re
import subprocess
import sys
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TextIO

from tqdm import tqdm

from featsieve.study.lifeline import LIFELINE

_BAR = "{percentage:3.0f}%|{bar:24}| {n}/{total} jobs, {elapsed}{postfix}"


@dataclass
class Outcome:
    log: Path
    failed: bool = False
    is_whole_study: bool = False
    """False after a dry run, or a run of some targets only."""
    errors: list[str] = field(default_factory=list)
    last_lines: deque[str] = field(default_factory=lambda: deque(maxlen=15))

    def print_errors(self) -> None:
        if self.errors:
            # Many jobs may fail for one reason.
            print("\n".join(list(dict.fromkeys(self.errors))[:12]), file=sys.stderr)
        else:
            print("\n".join(self.last_lines), file=sys.stderr)
            print(f"featsieve: error: the workflow failed. See {self.log}", file=sys.stderr)


def run_snakemake(out: Path, arguments: list[str]) -> Outcome:
    command = [sys.executable, "-m", "snakemake", "--snakefile", out / "Snakefile"]
    command += ["--workflow-profile", out / "profiles" / "default", "--directory", out, *arguments]
    outcome = Outcome(out / "logs" / "snakemake.log")
    outcome.log.parent.mkdir(exist_ok=True)
    lifeline, held_end = os.pipe()
    with (
        os.fdopen(held_end, "w"),
        outcome.log.open("w", buffering=1, encoding="utf-8") as log,
        subprocess.Popen(
            list(map(str, command)),
            stderr=subprocess.PIPE,
            text=True,
            errors="replace",
            pass_fds=[lifeline],
            env=os.environ | {LIFELINE: str(lifeline)},
        ) as process,
    ):
        os.close(lifeline)
        assert process.stderr is not None
        try:
            _follow(process.stderr, log, outcome)
        except KeyboardInterrupt:
            process.communicate()  # it was interrupted too: let it cancel its jobs
            raise
    outcome.failed = process.returncode != 0
    return outcome


def _follow(lines: Iterable[str], log: TextIO, outcome: Outcome) -> None:
    bar = None
    for line in map(str.rstrip, lines):
        print(line, file=log)
        outcome.last_lines.append(line)
        if line.startswith("featsieve: error: "):
            outcome.errors.append(line)
        elif line.startswith(("Scores: ", "Nothing to be done")):
            outcome.is_whole_study = True
        elif bar is None and (total := re.fullmatch(r"total\s+(\d+)", line)):
            interval = 0.1 if sys.stderr.isatty() else 30
            bar = tqdm(total=int(total[1]), bar_format=_BAR, mininterval=interval, miniters=0)
        elif bar is not None and (done := re.match(r"(\d+) of \d+ steps", line)):
            bar.set_postfix_str("", refresh=False)
            bar.update(int(done[1]) - bar.n)
        elif bar is not None and line.startswith("featsieve: progress: "):
            bar.set_postfix_str(line.removeprefix("featsieve: progress: "), refresh=False)
            bar.update(0)
    if bar is not None:
        bar.close()
