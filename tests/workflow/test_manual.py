"""The manual's examples run as they are printed, and its links lead somewhere."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
import yaml
from studies import call, planned_jobs
from support import ROOT, planted

from featsieve.study.jobs import check_methods
from featsieve.study.plan import make_plan

PAGES = [ROOT / "README.md", ROOT / "config/README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page):
    """Each fenced block's language, file name and text."""
    fence = r"^```(\w+)(?: title=(\S+))?\n(.*?)^```"
    return re.findall(fence, (ROOT / page).read_text(), re.MULTILINE | re.DOTALL)


def run(language, text, cwd):
    program = {"sh": ["bash", "-ec"], "python": [sys.executable, "-c"]}[language]
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    env = os.environ | {"PATH": path, "OMP_NUM_THREADS": "2"}
    done = subprocess.run([*program, text], cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_tutorial_ends_with_a_validated_panel(tmp_path):
    for language, file, text in blocks("docs/tutorial.md"):
        (tmp_path / file).write_text(text) if file else run(language, text, tmp_path)
    assert len(pd.read_csv(tmp_path / "predictions.tsv", sep="\t")) == 21
    assert json.loads((tmp_path / "metrics.json").read_text())["auc"] > 0.7


def test_the_readmes_commands_for_your_own_data(tmp_path):
    X, y = planted(n_samples=24, n_features=8, n_informative=4, shift=3)
    samples = [f"s{row}" for row in range(len(y))]
    counts = pd.DataFrame((200 * 1.5**X).astype(int).T, columns=samples).rename(index="g{}".format)
    for file in ["counts.tsv", "new_counts.tsv"]:
        counts.to_csv(tmp_path / file, sep="\t", index_label="gene")
    sheet = pd.DataFrame({"sample": samples, "status": [["well", "ill"][label] for label in y]})
    sheet.to_excel(tmp_path / "sheet.xlsx", index=False)
    lines = [line for _, _, text in blocks("README.md") for line in text.splitlines()]
    output = run("sh", "\n".join(line for line in lines if line.startswith("featsieve ")), tmp_path)
    assert "results/report.html" in output
    assert "s23\t" in output


def test_the_bundled_study_plans_both_papers_methods_on_both_datasets(tmp_path):
    """`make run` itself takes minutes, so CI runs it apart from the tests."""
    workflow = ["--snakefile", ROOT / "Snakefile", "--directory", tmp_path]
    jobs = planned_jobs(call("snakemake", *workflow, "--cores", 8, "--dry-run", cwd=ROOT))
    for dataset in ["lung_cancer", "colon"]:
        assert {f"{dataset}/merge_rankings/ensemble", f"{dataset}/find_reduct/rough_set"} <= jobs
    assert {"record_replication", "write_report"} <= jobs


def test_the_python_example(tmp_path):
    shutil.copytree(ROOT / "resources", tmp_path / "resources")
    ((language, _, text),) = blocks("docs/python.md")
    assert float(run(language, text, tmp_path).split()[-1]) > 0.7


def test_the_example_of_selectors_and_plugins_is_a_valid_config():
    config = yaml.safe_load(blocks("config/README.md")[1][2])
    plan = make_plan(config | {"datasets": ["colon"]})
    check_methods(plan, "")
    assert plan["datasets"]["colon"]["selectors"]["rfe"]["kind"] == "sized"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_to_a_file_and_a_heading(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
