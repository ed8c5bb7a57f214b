"""Every selector, by name. To add one, write its module and give it a line here."""

from collections.abc import Sequence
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

# Names for other ensembles: the parameters of `ensemble` that give each.
ENSEMBLES: dict[str, dict[str, Any]] = {
    "mean_rank": {"merge": "mean"},
    "median_rank": {"merge": "median"},
    "highest_rank": {"merge": "highest"},
    "lowest_rank": {"merge": "lowest"},
    "rank_product": {"merge": "product"},
    "robust_rank": {"merge": "robust"},
    "bootstrap": {"merge": "mean", "members": ["symmetrical_uncertainty"], "bootstraps": 20},
}


def selector(name: str, **params: Any) -> Method:
    """The selector of that name. An ensemble's `members` are names or other `Method`s."""
    if name in ENSEMBLES:
        return {**selector("ensemble", **ENSEMBLES[name] | params), "name": name}
    if name not in SELECTORS:
        raise InputError(f"There is no selector '{name}'. {suggest(name, SELECTORS | ENSEMBLES)}")
    kind, module = SELECTORS[name]
    method = Method(name=name, kind=kind, module=f"featsieve.selection.{module}", params=params)
    if kind == "ensemble":
        method["members"] = _members(params.pop("members", None))
    return method


def _members(entries: Sequence[str | Method] | None) -> list[Method]:
    if entries is None:
        entries = THESIS_RANKERS
    if isinstance(entries, str) or len(entries) == 0:
        raise InputError(f"An ensemble's members are {entries!r}. Give a list of selectors.")
    members = [selector(entry) if isinstance(entry, str) else entry for entry in entries]
    if any(member["kind"] == "all" for member in members):
        raise InputError("'none' selects nothing, so it cannot vote in an ensemble.")
    return members


def ranker_names() -> list[str]:
    return [name for name, (kind, _) in SELECTORS.items() if kind == "ranker"]


def ranker(name: str, **params: Any) -> Method:
    """The selector of that name, which must be one that scores every feature."""
    if name not in (rankers := ranker_names()):
        raise InputError(f"'{name}' does not give each feature a score. {suggest(name, rankers)}")
    return selector(name, **params)
