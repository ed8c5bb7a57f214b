"""Every selector, by name. To add one, write its module and give it a line here."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from featsieve.data.options import KINDS
from featsieve.errors import InputError, suggest
from featsieve.runtime.methods import Method

THESIS_RANKERS = ["info_gain", "gain_ratio", "symmetrical_uncertainty", "relieff", "one_r"]


class Selector(NamedTuple):
    kind: Literal["ranker", "search", "subset", "ensemble", "all"]
    """`engine` says what each kind must provide."""
    module: str
    """Under featsieve.selection. It is imported on use, so that a job loads only what it runs."""
    outcomes: tuple[str, ...] = ("classes",)
    """The kinds of outcome that it takes."""


SELECTORS = {
    "info_gain": Selector("ranker", "rankers.info_gain"),
    "gain_ratio": Selector("ranker", "rankers.gain_ratio"),
    "symmetrical_uncertainty": Selector("ranker", "rankers.symmetrical_uncertainty"),
    "relieff": Selector("ranker", "rankers.relieff"),
    "one_r": Selector("ranker", "rankers.one_r"),
    "f_test": Selector("ranker", "rankers.f_test"),
    "kruskal_wallis": Selector("ranker", "rankers.kruskal_wallis"),
    "multisurf": Selector("ranker", "rankers.multisurf"),
    "forest_importance": Selector("ranker", "rankers.forest_importance"),
    "random": Selector("search", "searches.random", KINDS),
    "mrmr": Selector("search", "searches.mrmr"),
    "mrmr_mi": Selector("search", "searches.mrmr_mi"),
    "jmi": Selector("search", "searches.jmi"),
    "cmim": Selector("search", "searches.cmim"),
    "lasso": Selector("search", "searches.lasso"),
    "svm_rfe": Selector("search", "searches.svm_rfe"),
    "panel": Selector("search", "searches.panel.search", KINDS),
    "cfs": Selector("subset", "searches.cfs"),
    "fcbf": Selector("subset", "searches.fcbf"),
    "fast": Selector("subset", "searches.fast"),
    "rough_set": Selector("subset", "rough.pipeline"),
    "ensemble": Selector("ensemble", "ensemble"),
    "none": Selector("all", "engine"),
    "correlation": Selector("ranker", "rankers.correlation", ("continuous",)),
    "cox_score": Selector("ranker", "rankers.cox_score", ("survival",)),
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
    kind, module = SELECTORS[name].kind, f"{__package__}.{SELECTORS[name].module}"
    method = Method(name=name, builtin=name, kind=kind, module=module, params=params)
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


def refuse_other_outcome(method: Method, kind: str) -> None:
    """Plug-ins take classes."""
    entry = SELECTORS.get(method.get("builtin", ""))
    if kind not in (taken := entry.outcomes if entry else ("classes",)):
        fitting = [name for name, other in SELECTORS.items() if kind in other.outcomes]
        raise InputError(
            f"'{method['name']}' is for {' or '.join(taken)}, but the outcome is {kind}. These "
            f"take it: {', '.join(fitting)}."
        )


def ranker_names(outcome: str | None = "classes") -> list[str]:
    """Of those that take that kind of outcome; with None, of all."""
    rankers = {name: entry for name, entry in SELECTORS.items() if entry.kind == "ranker"}
    return [name for name, entry in rankers.items() if outcome in (None, *entry.outcomes)]


def ranker(name: str, **params: Any) -> Method:
    """The selector of that name, which must be one that scores every feature."""
    if name not in (rankers := ranker_names(None)):
        raise InputError(f"'{name}' does not give each feature a score. {suggest(name, rankers)}")
    return selector(name, **params)
