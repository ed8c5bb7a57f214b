"""The panel's estimate beside what all features, and random ones, achieve on the same folds."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from featsieve.benchmark.significance import TTest, pairwise_t_tests
from featsieve.data.problem import Floats, Ints
from featsieve.outcomes.classes.metrics import weighted_auc
from featsieve.panel.model import RIDGE
from featsieve.runtime.methods import Method

FOLD = ["repeat", "fold"]


class Baseline(NamedTuple):
    selector: str
    keeps_all: bool
    auc: float
    lead: TTest | None
    """The panel's AUC less this one's; None unless the two differ in their features alone."""


def panel_classifier(classifiers: list[Method]) -> str | None:
    """The study's name for the panel's own model, if it has it."""
    same = (
        method["name"]
        for method in classifiers
        if method["module"].endswith("classifiers.logistic")
        and method["params"].get("ridge", RIDGE) == RIDGE
        and method["params"].get("baseline", "none") == "none"
    )
    return next(same, None)


def panel_by_fold(scores: Floats, y: Ints, folds: Ints, sizes: Ints) -> pd.DataFrame:
    """The `size` and `auc` of the panel that each outer fold chose, by repeat and fold."""
    rows = []
    for (repeat, fold), size in np.ndenumerate(sizes):
        is_test = folds[repeat] == fold
        rows.append((repeat, fold, size, float(weighted_auc(scores[repeat, is_test], y[is_test]))))
    return pd.DataFrame(rows, columns=[*FOLD, "size", "auc"]).set_index(FOLD)


def baseline_selectors(selectors: list[Method]) -> list[str]:
    """The study's names for no selection and for random selection, where it has them."""
    keep_all = [method["name"] for method in selectors if method["kind"] == "all"]
    draw_lots = [method["name"] for method in selectors if method["module"].endswith(".random")]
    return keep_all[:1] + draw_lots[:1]


def baseline(
    panel: pd.DataFrame, cells: pd.DataFrame, classifier: str | None, is_pooled: bool
) -> Baseline:
    """One selector's in-fold `cells`, each fold at the size that the `panel` had there.

    Parameters
    ----------
    cells
        The selector's rows of fold_scores.tsv, with the `auc_pooled` of scores.tsv.
    classifier
        The panel's own. Without it, the baseline is a mean over the study's classifiers.
    """
    keeps_all = bool((cells["k"] == "all").all())
    if classifier is not None:
        cells = cells[cells["classifier"] == classifier]
    if not keeps_all:
        # A k above the number of features gave that number, so take the first k that reaches it.
        cells = cells.astype({"k": int}).join(panel["size"], on=FOLD).query("k >= size")
        cells = cells[cells["k"] == cells.groupby(FOLD)["k"].transform("min")]
    aucs = cells.groupby(FOLD)["auc_pooled" if is_pooled else "auc"].mean()
    lead = _lead(panel["auc"], aucs) if classifier is not None and not is_pooled else None
    return Baseline(cells["selector"].iloc[0], keeps_all, aucs.mean(), lead)


def _lead(panel: pd.Series, rival: pd.Series) -> TTest | None:
    test = pairwise_t_tests(pd.DataFrame({"panel": panel, "rival": rival})).iloc[0]
    return None if pd.isna(test["p"]) else TTest(*test[list(TTest._fields)])
