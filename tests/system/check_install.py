"""`make check-install`: a study runs from a real install, far from the checkout.

This needs the package registry, so it is not part of `make test`.
"""

import json
import subprocess
import sys

import pytest
from studies import QUICK, write_config, write_data
from support import ROOT


def wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--wheel", "-o", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_a_study_runs_in_a_new_environment(tmp_path, source):
    environment, work = tmp_path / "My Projects", tmp_path / "my study"
    subprocess.run([sys.executable, "-m", "venv", environment], check=True)
    pins = ["--constraint", ROOT / "envs/requirements.txt"]
    subprocess.run([environment / "bin/pip", "install", "-q", *pins, source(tmp_path)], check=True)
    work.mkdir()
    write_data(work / "my data.csv")
    write_config(work / "quick.yaml", **QUICK)

    featsieve = environment / "bin/featsieve"
    subprocess.run(
        [featsieve, "run", "my data.csv", "--config", "quick.yaml"], cwd=work, check=True
    )
    assert json.loads((work / "results/my data/estimate.json").read_text())["verdict"] == "panel"
    assert "gene0" in (work / "results/report.html").read_text()

    bundled = [featsieve, "reproduce", "--datasets", "colon", "--out", "papers", "--", "prepare"]
    subprocess.run(bundled, cwd=work, check=True)
    assert (work / "papers/colon/data/matrix.npy").exists()
