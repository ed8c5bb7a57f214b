"""The rules that turn results into a verdict on a claim that one method beats its rivals."""

from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from featsieve.benchmark.significance import ALPHA, pairwise_t_tests, with_holm

BY_T_TEST = (
    "Holds if it beats every rival in-fold by the corrected resampled t-test, Holm-corrected, at "
    "5%. Contradicted if a rival so beats it. Otherwise not shown."
)
BY_INTERVAL = (
    "Holds if its 95% interval for Nogueira's stability, averaged over k, lies wholly above every "
    "rival's. Contradicted if it lies wholly below one. Otherwise not shown."
)
CLEAR_RATIO = 1.25
BY_RATIO = (
    f"Holds if every rival needs at least {CLEAR_RATIO} times as much. Contradicted if it needs "
    f"{CLEAR_RATIO} times as much as some rival. Otherwise not shown."
)


class Verdict(NamedTuple):
    verdict: str
    """`holds`, `not shown`, `contradicted`, or `not tested` if the study lacks a method."""
    evidence: str
    rule: str


def by_t_test(by_fold: pd.DataFrame, subject: str, rivals: Sequence[str], measure: str) -> Verdict:
    """`by_fold` has a column for each method, and a row for each repeat and fold."""
    means = by_fold.mean()
    if lacking := _lacking(means, subject, rivals):
        return Verdict("not tested", lacking, BY_T_TEST)
    pairs = [pairwise_t_tests(by_fold[[subject, rival]]) for rival in rivals]
    tests = with_holm(pd.concat(pairs).set_index("b"))
    lead = tests["difference"].where(tests["p_holm"] < ALPHA, 0)
    evidence = f"In-fold {measure}: {subject} {means[subject]:.3f}. " + " ".join(
        f"{test.Index} {means[test.Index]:.3f}: lead {test.difference:+.3f} "
        f"({test.low:+.3f} to {test.high:+.3f}), p = {test.p_holm:.2g}."
        for test in tests.itertuples()
    )
    return Verdict(_verdict(lead > 0, lead < 0), evidence, BY_T_TEST)


def by_interval(stability: pd.DataFrame, subject: str, rivals: Sequence[str]) -> Verdict:
    means = stability.groupby("selector")[["stability", "low", "high"]].mean()
    if lacking := _lacking(means["stability"], subject, rivals):
        return Verdict("not tested", lacking, BY_INTERVAL)
    own, others = means.loc[subject], means.loc[list(rivals)]
    figures = [
        f"{row.Index} {row.stability:.3f} ({row.low:.3f} to {row.high:.3f})"
        for row in means.loc[[subject, *rivals]].itertuples()
    ]
    verdict = _verdict(others["high"] < own["low"], others["low"] > own["high"])
    return Verdict(verdict, f"Stability over the folds: {', '.join(figures)}.", BY_INTERVAL)


def by_ratio(costs: pd.Series, subject: str, rivals: Sequence[str], measure: str) -> Verdict:
    """`costs` holds something of which less is better, by method."""
    if lacking := _lacking(costs, subject, rivals):
        return Verdict("not tested", lacking, BY_RATIO)
    ratios = costs[list(rivals)] / costs[subject]
    figures = ", ".join(f"{name} {costs[name]:.3g}" for name in [subject, *rivals])
    verdict = _verdict(ratios >= CLEAR_RATIO, ratios <= 1 / CLEAR_RATIO)
    return Verdict(verdict, f"{measure}: {figures}.", BY_RATIO)


def _verdict(beats: pd.Series, is_beaten: pd.Series) -> str:
    return "holds" if beats.all() else "contradicted" if is_beaten.any() else "not shown"


def _lacking(figures: pd.Series, subject: str, rivals: Sequence[str]) -> str:
    absent = [name for name in [subject, *rivals] if pd.isna(figures.get(name))]
    return f"The study has no figure for {', '.join(absent)}." if absent else ""
