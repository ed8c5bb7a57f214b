import os
import subprocess
import sys

import pytest

from featsieve.runtime.text import as_cell, from_cell

CALLEE = """
from featsieve.runtime.kernels import kernel
from mine.constants import BASE
@kernel
def base():
    return BASE
"""
CALLER = """
from mine.callee import base, kernel
@kernel
def doubled():
    return 2 * base()
print(doubled(), "compiled" if doubled.stats.cache_misses else "loaded")
"""


def test_jobs_that_start_together_compile_once_and_a_changed_callee_is_seen(tmp_path):
    def run_together(count):
        env = os.environ | {"FEATSIEVE_CACHE": str(tmp_path / "cache")}
        command = [sys.executable, "-B", "-c", "import mine.caller"]
        jobs = [
            subprocess.Popen(command, env=env, cwd=tmp_path, stdout=subprocess.PIPE)
            for _ in range(count)
        ]
        return sorted(job.communicate()[0].decode().strip() for job in jobs)

    (tmp_path / "mine").mkdir()
    for name, source in {"caller": CALLER, "callee": CALLEE, "constants": "BASE = 1"}.items():
        (tmp_path / f"mine/{name}.py").write_text(source)
    assert run_together(3) == ["2 compiled", "2 loaded", "2 loaded"]
    (tmp_path / "mine/constants.py").write_text("BASE = 5")
    assert run_together(1) == ["10 compiled"]
    assert not (tmp_path / "mine/__pycache__").exists()


@pytest.mark.parametrize("text", ["=cmd()", "+A1", "-2+3", "@sum", " =1", "'=x"])
def test_text_that_could_run_is_marked_and_comes_back_whole(text):
    assert as_cell(text) == f"'{text}"
    assert from_cell(as_cell(text)) == text


@pytest.mark.parametrize("text", ["TP53", "-1", "+", "'quoted", -3.5])
def test_other_cells_stay_as_they_are(text):
    assert as_cell(text) == from_cell(text) == text


@pytest.mark.parametrize(
    "statement",
    [
        "from mine import callee",
        "from . import (\n    constants,\n    callee,\n)",
        "import mine.callee as callee",
    ],
)
def test_a_changed_callee_is_seen_however_it_is_imported(tmp_path, statement):
    (tmp_path / "mine").mkdir()
    caller = CALLER.replace("from mine.callee import base, kernel", statement)
    caller = caller.replace("@kernel", "@callee.kernel").replace("base()", "callee.base()")
    (tmp_path / "mine/caller.py").write_text(caller)
    (tmp_path / "mine/constants.py").write_text("BASE = 1")
    command, env = [sys.executable, "-B", "-c", "import mine.caller"], {"FEATSIEVE_CACHE": "cache"}
    for added, expected in ((0, b"2 compiled"), (4, b"10 compiled")):
        (tmp_path / "mine/callee.py").write_text(
            CALLEE.replace("return BASE", f"return BASE + {added}")
        )
        assert (
            subprocess.check_output(command, cwd=tmp_path, env=os.environ | env).strip() == expected
        )
