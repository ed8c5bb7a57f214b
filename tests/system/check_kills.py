"""`make check-kills`: a run that is killed at any moment ends as a clean run does."""

import os
import random
import signal
import subprocess
import time
from contextlib import suppress

from studies import QUICK, call, command, results_in, write_config, write_data

KILLS = 20
RUN = ["run", "a.csv", "--config", "quick.yaml", "--out"]


def test_twenty_kills(tmp_path):
    write_data(tmp_path / "a.csv")
    write_config(tmp_path / "quick.yaml", **QUICK)
    call("featsieve", *RUN, "compiles the kernels", cwd=tmp_path)
    started = time.monotonic()
    call("featsieve", *RUN, "clean", cwd=tmp_path)
    duration = time.monotonic() - started
    clean = results_in(tmp_path / "clean")
    assert len(clean) > 20

    moments, interrupted = random.Random(0), 0
    for kill in range(KILLS):
        out = tmp_path / f"killed {kill}"
        run = subprocess.Popen(
            command("featsieve", *RUN, out), cwd=tmp_path, start_new_session=True
        )
        time.sleep(duration * (kill + moments.random()) / KILLS)
        interrupted += run.poll() is None
        with suppress(ProcessLookupError):
            # By turns: every process at once, as in a power cut, and the command alone.
            (os.killpg if kill % 2 else os.kill)(run.pid, signal.SIGKILL)
        run.wait()
        call("featsieve", *RUN, out, cwd=tmp_path)
        assert results_in(out) == clean, f"after kill {kill}"
    assert interrupted >= KILLS - 2, "runs ended before their kill; try on an idle machine"
