"""Run Snakemake in a results folder, with one progress bar in place of its job log."""

import os
import re
import subprocess
import sys
from collections import deque
from collections.abc import Iterable
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import TextIO

from featsieve.cli.progress import Progress
from featsieve.study.lifeline import LIFELINE


@dataclass
class RunLog:
    log: Path
    failed: bool = False
    is_whole_study: bool = False
    """False after a dry run, or a run of some targets only."""
    has_jobs: bool = False
    errors: list[str] = field(default_factory=list)
    last_lines: deque[str] = field(default_factory=lambda: deque(maxlen=15))

    def print_errors(self) -> None:
        if self.errors:
            # Many jobs may fail for one reason.
            print("\n".join(list(dict.fromkeys(self.errors))[:12]), file=sys.stderr)
        elif self.last_lines and not self.has_jobs:
            # Snakemake stopped before any job, and its last line says why.
            reason = self.last_lines[-1].rpartition(": error: ")[2].rstrip(".")
            print(f"featsieve: error: Snakemake says: {reason}. See {self.log}", file=sys.stderr)
        else:
            print("\n".join(self.last_lines), file=sys.stderr)
            print(f"featsieve: error: the workflow failed. See {self.log}", file=sys.stderr)


def run_snakemake(out: Path, arguments: list[str]) -> RunLog:
    command = [sys.executable, "-m", "snakemake", "--workflow-profile", "profiles/default"]
    run_log = RunLog(out / "logs" / "snakemake.log")
    run_log.log.parent.mkdir(exist_ok=True)
    lifeline, held_end = os.pipe()
    with (
        os.fdopen(held_end, "w"),
        run_log.log.open("w", buffering=1, encoding="utf-8") as log,
        subprocess.Popen(
            [*command, *arguments],
            cwd=out,  # so that the profile's path is relative: brackets in it would be a pattern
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
            _follow(process.stderr, log, run_log)
        except KeyboardInterrupt:
            process.communicate()  # it was interrupted too: let it cancel its jobs
            raise
    run_log.failed = process.returncode != 0
    return run_log


def _follow(lines: Iterable[str], log: TextIO, run_log: RunLog) -> None:
    progress = None
    with ExitStack() as stack:
        for line in map(str.rstrip, lines):
            print(line, file=log)
            run_log.last_lines.append(line)
            if line.startswith("featsieve: error: "):
                run_log.errors.append(line)
            elif line.startswith("OSError: [Errno"):  # Snakemake's own, as on a full disk
                run_log.errors.append(f"featsieve: error: {line}. See {run_log.log}")
            elif line.startswith(("Scores: ", "Report: ", "Nothing to be done")):
                run_log.is_whole_study = True
            elif line == "Report created.":
                print("Snakemake made its report. A relative name starts from the results folder.")
            elif not progress and (total := re.fullmatch(r"total\s+(\d+)", line)):
                run_log.has_jobs = True
                progress = stack.enter_context(closing(Progress(int(total[1]))))
            elif progress and (done := re.match(r"(\d+) of \d+ steps", line)):
                progress.show(done=int(done[1]))
            elif progress and line.startswith("featsieve: answer: "):
                progress.say(line.removeprefix("featsieve: answer: "))
            elif progress and line.startswith("featsieve: progress: "):
                progress.show(detail=line.removeprefix("featsieve: progress: "))
