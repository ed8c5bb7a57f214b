"""Small studies on made-up data, run through the workflow or the command line."""

import os
import re
import subprocess
import sys
import time

import pandas as pd
import yaml
from support import planted

# The least that has every kind of stage but the report's.
QUICK = {
    "selectors": ["f_test", "none"],
    "classifiers": ["logistic"],
    "k": [3],
    "folds": 3,
    "repeats": 1,
}


def write_data(path, **shape):
    X, y = planted(**{"n_samples": 30, "n_features": 24, "n_informative": 3} | shape)
    frame = pd.DataFrame(X.round(3), columns=[f"gene{column}" for column in range(X.shape[1])])
    frame.insert(0, "class", [f"type {label}" for label in y])
    frame.to_csv(path, index=False)
    return path


def write_config(path, **config):
    path.write_text(yaml.safe_dump(config))
    return path


def command(module, *arguments):
    return [sys.executable, "-m", module, *map(str, arguments)]


def call(module, *arguments, cwd, env=None, fails=False):
    """Its standard output and error, as one text."""
    done = subprocess.run(
        command(module, *arguments),
        cwd=cwd,
        env=os.environ | (env or {}),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=900,
    )
    assert bool(done.returncode) == fails, done.stdout
    return done.stdout


def planned_jobs(dry_run):
    """The logs of the jobs in a dry run's output, such as `a/score_features/relieff`."""
    return set(re.findall(r"^\s+log: .*?logs/(.*)\.log$", dry_run, re.MULTILINE))


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)


def results_in(folder):
    kinds = {".tsv", ".json", ".npy", ".png"}
    files = [file.relative_to(folder) for file in folder.rglob("*") if file.suffix in kinds]
    return {f: (folder / f).read_bytes() for f in files if not f.parts[0].startswith(".")}
