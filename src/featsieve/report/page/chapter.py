"""All that the page says about one dataset."""

from collections import Counter
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from featsieve.benchmark.comparisons import OVER_ALL_K
from featsieve.benchmark.grid import has_k
from featsieve.benchmark.scores import CELL
from featsieve.data.notes import as_warning
from featsieve.report.page.baselines import (
    Baseline,
    baseline,
    baseline_selectors,
    panel_by_fold,
    panel_classifier,
)
from featsieve.report.page.files import ResultFiles


class Chapter:
    """A dataset's plan and results, in the shapes that the templates show."""

    def __init__(self, plan: dict[str, Any], results: ResultFiles) -> None:
        self.plan, self.name = plan, plan["name"]
        self.selectors = {method["name"]: method for method in plan["selectors"]}
        self.files = files = results.within(plan["folder"])
        self.estimate = files.json("estimate.json")
        self.validation = files.json("validation.json")
        self.findings = files.json("data/checks.json")
        self.has_panel = bool(self.estimate and self.estimate["features"])
        self.panel_classifier = panel_classifier(plan["classifiers"])

        self.scores, self._fold_scores = files.table("scores.tsv"), files.table("fold_scores.tsv")
        self._in_fold = self.scores[self.scores["protocol"] == "in_fold"]
        self.has_fold_aucs = self._in_fold["auc"].notna().any()
        self.n_folds = self._fold_scores["fold"].nunique()
        self.ks = sorted(set(self.scores.loc[has_k(self.scores), "k"].astype(int)))

        facts = files.json("data/dataset.json")  # not kept: it may name 500,000 features
        self.n_samples, self.n_features = len(facts["y"]), len(facts["feature_names"])
        self.class_sizes = {facts["classes"][c]: n for c, n in Counter(facts["y"]).most_common()}
        self.n_groups = len(set(facts["groups"] or []))
        self.transform = facts["transform"]
        self.reading_notes = [note for note in facts["notes"] if not as_warning(note)]

    @property
    def warnings(self) -> list[dict[str, str]]:
        return [finding for finding in self.findings if finding["level"] == "warning"]

    @cached_property
    def outer_folds(self) -> pd.DataFrame:
        sizes = np.array([candidate["k"] for candidate in self.estimate["choice"]["candidates"]])
        names = [f"panel/nested/repeat-{repeat}.npz" for repeat in range(self.estimate["repeats"])]
        chosen = np.vstack([self.files.arrays(name)["chosen"] for name in names])
        return panel_by_fold(**self.files.arrays("panel/predictions.npz"), sizes=sizes[chosen])

    @cached_property
    def baselines(self) -> list[Baseline]:
        cells = self._fold_scores.merge(self._in_fold[[*CELL, "auc_pooled"]], on=CELL)
        is_pooled = self.estimate["auc_kind"] == "pooled"
        return [
            baseline(
                self.outer_folds, cells[cells["selector"] == name], self.panel_classifier, is_pooled
            )
            for name in baseline_selectors(self.plan["selectors"])
        ]

    @cached_property
    def panel(self) -> pd.DataFrame:
        return self.files.table("panel.tsv")

    @property
    def annotation_columns(self) -> list[str]:
        columns = list(self.panel.columns)
        return columns[columns.index("feature") + 1 : columns.index("direction")]

    @property
    def ranks(self) -> pd.DataFrame:
        """Each ranker's rank of each of the panel's features."""
        ranks = self.panel.set_index("feature").loc[:, "fold_share":"substitutes"].iloc[:, 1:-1]
        return ranks.rename(columns=lambda column: column.removeprefix("rank_"))

    @property
    def empty_folds(self) -> dict[str, int]:
        """For each selector that ever chose nothing, in how many training folds."""
        counts = self._in_fold.groupby("selector", sort=False)["empty_folds"].max()
        return counts[counts > 0].to_dict()

    @cached_property
    def standings(self) -> pd.DataFrame:
        aucs = self._in_fold["auc" if self.has_fold_aucs else "auc_pooled"]
        return standings(
            self._in_fold.assign(auc=aucs), self.files.table("comparisons/t_tests.tsv")
        )

    @cached_property
    def rough_sets(self) -> list[str]:
        return [name for name in self.selectors if f"rough_set/{name}/stages.tsv" in self.files]


def standings(in_fold: pd.DataFrame, t_tests: pd.DataFrame) -> pd.DataFrame:
    """Each selector's mean `auc`, best first, and the test of its difference from the best."""
    aucs = in_fold.groupby("selector", sort=False)["auc"].mean()
    aucs = aucs.sort_values(ascending=False, kind="stable")
    tests = t_tests[t_tests["k"] == OVER_ALL_K].astype({"a": str, "b": str})
    mirrored = tests.assign(
        a=tests["b"],
        b=tests["a"],
        difference=-tests["difference"],
        low=-tests["high"],
        high=-tests["low"],
    )
    both_ways = pd.concat([tests, mirrored])
    from_best = both_ways[both_ways["b"] == aucs.index[0]].set_index("a")
    return aucs.to_frame().join(from_best[["difference", "low", "high", "p_holm"]]).reset_index()
