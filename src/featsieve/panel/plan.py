"""Which selectors compete for the panel, and how its stages are shared out over jobs."""

from collections.abc import Sequence
from typing import Any

from featsieve.errors import InputError
from featsieve.runtime.methods import Method
from featsieve.selection.table import selector

# The settings that each stage depends on, so that a change reruns only what it affects.
PREPARING = ("positive", "classes", "covariates", "only", "validation", "scale")
TESTING = ("positive", "covariates", "scale", "reference", "keep", "splitter")
CHOOSING = (*TESTING, "k", "ties", "selectors", "tolerance", "inner_folds")
FITTING = (*CHOOSING, "specificity", "sensitivity", "horizon")
CONCLUDING = (*FITTING, "prevalence", "test", "alpha", "stability_selection", "stability_threshold")

# Each takes some seconds on a small dataset, so that starting the job is a small part of its cost.
LABELLINGS_PER_JOB = {"features": 5000, "nested": 20}
LABELLINGS_PER_JOB_ON_LARGE_DATA = {"features": 500, "nested": 1}


def contenders(
    entries: Sequence[str | Method], of_study: dict[str, Method] | None = None
) -> dict[str, Method]:
    """By name: the study's selector of each name, or else the built-in one. By default `panel`."""
    methods = [
        (of_study or {}).get(entry) or selector(entry) if isinstance(entry, str) else entry
        for entry in entries
    ]
    if wrong := [method["name"] for method in methods if method["kind"] in ("subset", "all")]:
        raise InputError(
            f"`panel.selectors` names '{wrong[0]}', which takes no k. Name selectors that do."
        )
    methods = sorted(methods or [selector("panel")], key=lambda method: method["name"])
    return {method["name"]: method for method in methods}


def inheriting(cohort: dict[str, Any], training: dict[str, Any]) -> dict[str, Any]:
    """A validation cohort's entry, with the training file's outcome columns unless it names any."""
    names = ["time", "event", "target"]
    # A CLS file holds the labels alone, so it has no column to name.
    if not cohort.keys().isdisjoint(names) or cohort.get("samples", "").lower().endswith(".cls"):
        return cohort
    return {name: training[name] for name in names if name in training} | cohort


def labelling_shares(panel: dict[str, Any], is_small: bool) -> list[range]:
    """The permutation test's jobs. Labelling 0 is the true one.

    Examples
    --------
    >>> labelling_shares({"test": "features", "permutations": 1249}, is_small=False)
    [range(0, 500), range(500, 1000), range(1000, 1250)]
    """
    size = (LABELLINGS_PER_JOB if is_small else LABELLINGS_PER_JOB_ON_LARGE_DATA)[panel["test"]]
    labellings = range(panel["permutations"] + 1)
    return [labellings[start : start + size] for start in labellings[::size]]
