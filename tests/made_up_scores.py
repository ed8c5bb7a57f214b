"""Score tables of any shape, for the tests of what is made from them."""

import numpy as np
import pandas as pd

CELL = ["dataset", "protocol", "selector", "k", "classifier"]
OWN_SIZE = {"none": "all", "rough_set": "auto", "cfs": "auto", "fcbf": "auto", "fast": "auto"}


def made_up_scores(
    selectors=("relieff", "ensemble", "rough_set", "none"),
    ks=("5", "10"),
    classifiers=("svm", "knn"),
    protocols=("in_fold",),
    dataset="data",
    lead=None,
    noise=0.01,
):
    """scores and fold_scores. Each figure is 0.7, plus noise and the `lead` of its names."""
    rows = [
        (dataset, protocol, selector, k, classifier, 0, fold)
        for protocol in protocols
        for selector in selectors
        for k in ([OWN_SIZE[selector]] if selector in OWN_SIZE else ks)
        for classifier in classifiers
        for fold in range(5)
    ]
    by_fold = pd.DataFrame(rows, columns=[*CELL, "repeat", "fold"])
    leads = by_fold[CELL].map(lambda name: (lead or {}).get(name, 0)).sum(axis="columns")
    by_fold["auc"] = 0.7 + leads + noise * np.random.default_rng(0).normal(size=len(by_fold))
    by_fold["accuracy"] = by_fold["auc"] - 0.1
    scores = by_fold.groupby(CELL, sort=False)[["auc", "accuracy"]].mean().reset_index()
    return scores.assign(auc_pooled=scores["auc"] - 0.05, n_features=5.0), by_fold
