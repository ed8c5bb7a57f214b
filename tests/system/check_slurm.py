"""`make check-slurm`: studies on a real one-node Slurm, which `slurm` beside this file starts."""

import subprocess
from pathlib import Path

import pytest
from outcome_support import KINDS, drawn, flags, write_study
from studies import QUICK, call, command, write_config, write_data
from support import ROOT

SLURM = Path(__file__).with_name("slurm")
# Takes more memory than a small job's first request and less than its second, for long enough
# that Slurm sees it. It also spoils the config, which its second attempt must not notice.
HUNGRY = """
import time
from pathlib import Path
import numpy as np

def score(X, y):
    Path("config.yaml").write_text("datasets: [edited]")
    ballast = np.ones(1_400_000_000, dtype=np.uint8)
    time.sleep(3)
    return X.std(axis=0) * ballast[0]
"""


@pytest.fixture(scope="module", autouse=True)
def cluster():
    subprocess.run([SLURM, "up"], check=True)
    yield
    subprocess.run([SLURM, "down"], check=True)


def on_cluster(*arguments, cwd):
    done = subprocess.run([SLURM, "run", *arguments], cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_job_killed_for_memory_is_resubmitted_with_more(tmp_path):
    write_data(tmp_path / "my data.csv")
    (tmp_path / "hungry.py").write_text(HUNGRY)
    write_config(tmp_path / "quick.yaml", **QUICK | {"selectors": ["hungry.score"]})
    run = ["run", "my data.csv", "--config", "quick.yaml", "--slurm", "--", "score"]
    on_cluster(*command("featsieve", *run), cwd=tmp_path)
    assert (tmp_path / "results/my data/selections/score.npz").exists()
    jobs = on_cluster("sacct", "-XnP", "-o", "State,ReqMem", cwd=tmp_path).splitlines()
    (first_state, first_memory), (last_state, last_memory) = (job.split("|") for job in jobs)
    assert first_state != "COMPLETED" == last_state
    assert int(last_memory.rstrip("M")) == 2 * int(first_memory.rstrip("M"))


def test_the_bundled_study_gives_a_local_runs_scores(tmp_path):
    workflow = ["--snakefile", ROOT / "Snakefile", "--directory"]
    call("snakemake", *workflow, tmp_path / "local", "--cores", 2, cwd=ROOT)
    profile = ["--profile", "profiles/slurm"]
    on_cluster(*command("snakemake", *workflow, tmp_path / "slurm", *profile), cwd=ROOT)
    for file in ["scores.tsv", "fold_scores.tsv", "colon/panel.tsv", "colon/estimate.json"]:
        local, slurm = (tmp_path / where / "results" / file for where in ["local", "slurm"])
        assert local.read_text() == slurm.read_text()


@pytest.mark.parametrize("kind", KINDS)
def test_another_outcome_gives_a_local_runs_answer(tmp_path, kind):
    write_study(tmp_path / "study.csv", *drawn(kind))
    options = ["study.csv", *flags(kind), "--repeats", "1"]
    call("featsieve", "panel", *options, "--out", "local", cwd=tmp_path)
    on_cluster(*command("featsieve", "run", *options, "--slurm"), cwd=tmp_path)
    for file in ["model.json", "held_out.tsv"]:
        local, slurm = (tmp_path / where / "study" / file for where in ["local", "results"])
        assert local.read_text() == slurm.read_text()
