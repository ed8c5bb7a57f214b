"""workflow/rules/panel.smk, with the settings that the default study leaves off."""

import json
import subprocess
import sys

import numpy as np
import pandas as pd
import yaml
from sklearn.metrics import roc_auc_score
from support import ROOT, planted

from featsieve import PanelModel
from featsieve.runtime.tsv import read_tsv


def test_a_study_ends_with_a_validated_panel(tmp_path):
    for seed, file in enumerate(["first.csv", "second.csv"]):
        X, y = planted(n_samples=30, n_features=20, n_informative=2, shift=3, seed=seed)
        cohort = pd.DataFrame(X).add_prefix("gene").assign(**{"class": y})
        cohort.to_csv(tmp_path / file, index=False)
    config = {
        "datasets": [{"path": "first.csv", "validation": {"path": "second.csv"}}],
        "selectors": ["f_test", "random"],
        "k": [2, 5],
        "folds": 2,
        "repeats": 1,
        "panel": {"test": "nested", "permutations": 19, "stability_selection": True},
    }
    (tmp_path / "study.yaml").write_text(yaml.safe_dump(config))
    command = [sys.executable, "-m", "snakemake", "results/first/validation.json", "--cores", "1"]
    options = ["--snakefile", ROOT / "workflow" / "Snakefile", "--configfile", "study.yaml"]
    run = subprocess.run([*command, *options], cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr

    results = tmp_path / "results" / "first"
    estimate = json.loads((results / "estimate.json").read_text())
    assert (estimate["verdict"], estimate["test"]["p_value"]) == ("panel", 0.05)
    assert {"gene0", "gene1"} <= set(estimate["stability_selection"]["features"])
    model = PanelModel.load(results / "model.json")
    assert model.features == estimate["features"] == list(read_tsv(results / "panel.tsv").feature)
    assert np.load(results / "panel" / "predictions.npz")["scores"].shape == (1, 30, 2)
    validation = json.loads((results / "validation.json").read_text())
    assert np.isclose(validation["auc"], roc_auc_score(y, model.predict_proba(cohort)[:, 1]))
