"""Every selector, by name. To add one, write its module and give it a line here."""

from typing import Any

from featsieve.errors import InputError, suggest
from featsieve.runtime.methods import Method

THESIS_RANKERS = ["info_gain", "gain_ratio", "symmetrical_uncertainty", "relieff", "one_r"]

# name: (kind, module under featsieve.selection). `engine` says what each kind must provide.
SELECTORS = {
    "info_gain": ("ranker", "rankers.info_gain"),
    "gain_ratio": ("ranker", "rankers.gain_ratio"),
    "symmetrical_uncertainty": ("ranker", "rankers.symmetrical_uncertainty"),
    "relieff": ("ranker", "rankers.relieff"),
    "one_r": ("ranker", "rankers.one_r"),
    "f_test": ("ranker", "rankers.f_test"),
    "kruskal_wallis": ("ranker", "rankers.kruskal_wallis"),
    "multisurf": ("ranker", "rankers.multisurf"),
    "forest_importance": ("ranker", "rankers.forest_importance"),
    "random": ("search", "searches.random"),
    "mrmr": ("search", "searches.mrmr"),
    "mrmr_mi": ("search", "searches.mrmr_mi"),
    "jmi": ("search", "searches.jmi"),
    "cmim": ("search", "searches.cmim"),
    "lasso": ("search", "searches.lasso"),
    "svm_rfe": ("search", "searches.svm_rfe"),
    "panel": ("search", "searches.panel"),
    "cfs": ("subset", "searches.cfs"),
    "fcbf": ("subset", "searches.fcbf"),
    "fast": ("subset", "searches.fast"),
    "rough_set": ("subset", "rough.pipeline"),
    "ensemble": ("ensemble", "ensemble"),
    "none": ("all", "engine"),
}


def selector(name: str, **params: Any) -> Method:
    """The selector of that name. An ensemble's `members` are names or other `Method`s."""
    if name not in SELECTORS:
        raise InputError(f"There is no selector '{name}'. {suggest(name, SELECTORS)}")
    kind, module = SELECTORS[name]
    method = Method(name=name, kind=kind, module=f"featsieve.selection.{module}", params=params)
    if kind == "ensemble":
        members = params.pop("members", None) or THESIS_RANKERS
        method["members"] = [selector(m) if isinstance(m, str) else m for m in members]
    return method
