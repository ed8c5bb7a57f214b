"""What an edit reruns, shown on a copy of the project that has run a small study once."""

import shutil
from contextlib import contextmanager

import pandas as pd
import pytest
from studies import QUICK, call, planned_jobs, write_config, write_data
from support import ROOT

STUDY = QUICK | {
    "datasets": ["a.csv"],
    "selectors": [
        "info_gain",
        "relieff",
        {"name": "ensemble", "members": ["info_gain", "relieff"]},
        "rough_set",
        {"name": "mine", "import": "my_methods.spread"},
    ],
    "panel": {"selectors": ["info_gain"], "permutations": 39},
}
PLUGIN = "def spread(X, y):\n    return X.std(axis=0)\n"
STAGES = [
    "prepare",
    "split",
    "check",
    "score",
    "search",
    "merge",
    "filter",
    "cluster",
    "reduct",
    "evaluate",
    "summarise",
]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    copy = tmp_path_factory.mktemp("project")
    for folder in ["src", "scripts", "workflow", "profiles", "config", "envs", "resources"]:
        shutil.copytree(ROOT / folder, copy / folder)
    shutil.copy(ROOT / "Snakefile", copy)
    write_data(copy / "a.csv")
    write_data(copy / "b.csv", seed=1)
    (copy / "my_methods.py").write_text(PLUGIN)
    snakemake(copy)
    return copy


def snakemake(project, *arguments, **changes):
    config = write_config(project / "study.yaml", **STUDY | changes)
    arguments = [*arguments, "--cores", 2, "--configfile", config]
    return call("snakemake", *arguments, cwd=project, env={"PYTHONPATH": str(project / "src")})


def would_run(project, *arguments, **changes):
    return planned_jobs(snakemake(project, *arguments, "--dry-run", **changes))


def fits(jobs):
    """Those of the jobs that select or predict."""
    rules = ("_features/", "merge_rankings/", "find_reduct/", "predict_folds/")
    return {job for job in jobs if any(rule in job for rule in rules)}


@contextmanager
def edited(file, addition="\nEDITED = True\n"):
    before = file.read_text()
    file.write_text(before + addition)
    try:
        yield
    finally:
        file.write_text(before)


def test_the_study_has_only_the_users_dataset_and_finds_its_signal(project):
    scores = pd.read_csv(project / "results/scores.tsv", sep="\t")
    assert list(scores.columns[:8]) == (
        ["dataset", "protocol", "selector", "k", "classifier", "auc", "auc_pooled", "accuracy"]
    )
    assert set(scores.dataset) == {"a"}
    assert list(scores.k) == ["3", "3", "3", "auto", "3"]
    assert scores.query("selector != 'mine'").auc.min() > 0.8
    selected = pd.read_csv(project / "results/a/selected.tsv", sep="\t")
    assert set(selected.query("selector == 'ensemble'").feature) == {"gene0", "gene1", "gene2"}
    assert not (project / "results/replication").exists()


def test_a_second_run_runs_no_job_even_after_a_new_comment(project):
    with edited(project / "src/featsieve/selection/rankers/relieff.py", "\n# A remark.\n"):
        assert "Nothing to be done" in snakemake(project)


def test_an_edit_to_relieff_reruns_it_and_what_depends_on_it(project):
    with edited(project / "src/featsieve/selection/rankers/relieff.py"):
        assert fits(would_run(project)) == {
            "a/score_features/relieff",
            "a/merge_rankings/ensemble",
            "a/predict_folds/in_fold/relieff/builtin",
            "a/predict_folds/in_fold/ensemble/builtin",
        }


def test_an_edit_to_the_reduct_leaves_the_filter_alone(project):
    with edited(project / "src/featsieve/selection/rough/reduct.py"):
        assert fits(would_run(project)) == {
            "a/find_reduct/rough_set",
            "a/predict_folds/in_fold/rough_set/builtin",
        }


def test_an_edit_to_a_figure_reruns_figures_only(project):
    with edited(project / "src/featsieve/report/style.py"):
        jobs = would_run(project)
    assert "a/plot_selectors" in jobs
    assert all("plot_" in job or "report" in job for job in jobs)


def test_an_edit_to_a_plugin_reruns_its_jobs(project):
    with edited(project / "my_methods.py"):
        assert fits(would_run(project)) == {
            "a/score_features/mine",
            "a/predict_folds/in_fold/mine/builtin",
        }


def test_a_new_selector_or_dataset_recomputes_no_other(project):
    selectors = ["gain_ratio", *STUDY["selectors"]]
    jobs = fits(would_run(project, selectors=selectors, datasets=["b.csv", "a.csv"]))
    assert "b/score_features/relieff" in jobs
    assert {job for job in jobs if job.startswith("a/")} == {
        "a/score_features/gain_ratio",
        "a/predict_folds/in_fold/gain_ratio/builtin",
    }


def test_a_plugin_classifier_adds_only_its_own_jobs(project):
    jobs = fits(would_run(project, classifiers=["logistic", "sklearn.svm.SVC"]))
    assert len(jobs) == len(STUDY["selectors"])
    assert all(job.endswith("/plugin-SVC") for job in jobs)


def test_another_k_needs_no_new_scores(project):
    jobs = fits(would_run(project, k=[3, 6]))
    assert "a/merge_rankings/ensemble" in jobs
    assert not any("score_features" in job or "rough_set" in job for job in jobs)


def test_each_stage_runs_by_its_name(project):
    assert fits(would_run(project, "cluster", "--forceall")) == {
        "a/filter_features/rough_set",
        "a/cluster_features/rough_set",
    }
    assert not would_run(project, *STAGES, "choose", "compare", "figures", "report")


def test_results_are_redone_once_snakemakes_records_of_them_are_lost(project):
    (project / ".snakemake").rename(project / "records")
    try:
        assert "a/score_features/relieff" in would_run(project)
    finally:
        shutil.rmtree(project / ".snakemake")
        (project / "records").rename(project / ".snakemake")
