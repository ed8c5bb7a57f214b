"""With WEKA's parameters, the classifiers give WEKA's scores and the thesis's printed figures."""

import csv
import json
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from classifier_support import WEKA_PARAMS, classify, mixed_table, split_of, weka_scores
from support import SHARED, WEKA_EXAMPLES, needs_shared, needs_weka

from featsieve import read_dataset
from featsieve.benchmark.classifiers.split import Split
from featsieve.data.folds import make_folds
from featsieve.outcomes.classes.metrics import weighted_auc

# Each holds `mixed_table`'s arguments, and `weka_scores` of WEKA 3.6.14 on that table.
STORED = json.loads(Path(__file__).with_name("weka_answers.json").read_text())


@pytest.mark.parametrize("case", STORED, ids=lambda case: case["classifier"])
def test_stored_answers(case):
    name = case["classifier"]
    scores = classify(name, split_of(*mixed_table(**case["table"])), **WEKA_PARAMS[name])
    np.testing.assert_allclose(scores, case["scores"], atol=1e-4 if name == "logistic" else 1e-7)


@needs_weka
@pytest.mark.parametrize("name", ["knn", "ib1", "c45", "naive_bayes"])
@pytest.mark.parametrize(("example", "holes"), [("soybean", 0), ("credit-g", 0.1)])
def test_wekas_own_examples(name, example, holes, tmp_path):
    dataset = read_dataset(WEKA_EXAMPLES / f"{example}.arff")
    X = np.where(np.random.default_rng(0).random(dataset.X.shape) < holes, np.nan, dataset.X)
    is_test = np.arange(len(X)) % 3 == 0
    split = split_of(X[~is_test], dataset.y[~is_test], X[is_test], dataset.n_levels)
    scores = classify(name, split, **WEKA_PARAMS[name])
    np.testing.assert_allclose(scores, weka_scores(name, split, tmp_path), atol=1e-9)


def reference(name):
    with (SHARED / "reference" / f"{name}.tsv").open() as file:
        return list(csv.DictReader(file, delimiter="\t"))


@cache
def thesis_study(name):
    dataset = read_dataset(SHARED / "datasets" / f"{name}.arff")
    subsets = {
        (row["k"], row["selector"]): np.array(row["columns"].split(","), dtype=int)
        for row in reference(f"{name}_subsets")
    }
    subsets["all", "none"] = np.arange(dataset.problem.n_features)
    return dataset, make_folds(dataset, 10, repeats=1, seed=1, splitter="weka"), subsets


def pooled_auc(cell):
    dataset, folds, subsets = thesis_study(cell["dataset"])
    name, scores = cell["classifier"], np.empty((len(dataset.y), len(dataset.classes)))
    for training, test_rows in folds.splits():
        split = Split(dataset.problem, training, test_rows, subsets[cell["k"], cell["selector"]])
        scores[test_rows] = classify(name, split, **WEKA_PARAMS[name])
    return weighted_auc(scores, dataset.y)


@needs_shared
@pytest.mark.parametrize(
    ("name", "summary", "limit"),
    [
        ("knn", np.max, 0.0006),
        ("c45", np.max, 0.0006),
        ("naive_bayes", np.max, 0.0006),
        ("svm", np.max, 0.01),
        ("logistic", np.mean, 0.03),
        ("random_forest", np.mean, 0.03),
    ],
)
def test_the_thesis_cells(name, summary, limit):
    differences = [
        abs(pooled_auc(cell) - float(cell["published"]))
        for cell in reference("thesis_cells")
        if cell["classifier"] == name and cell["selector"] not in ("one_r", "ensemble")
    ]
    assert len(differences) == 38
    assert summary(differences) <= limit
