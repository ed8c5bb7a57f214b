"""Which selectors compete for the panel, and how its stages are shared out over jobs."""

from typing import Any

from featsieve.errors import InputError, suggest
from featsieve.runtime.methods import Method

# Each takes some seconds on a small dataset, so that starting the job is a small part of its cost.
LABELLINGS_PER_JOB = {"features": 5000, "nested": 5}
LABELLINGS_PER_JOB_ON_LARGE_DATA = {"features": 100, "nested": 1}


def contenders(selectors: dict[str, Method], named: list[str]) -> dict[str, Method]:
    """The named selectors, or else all that take a k except the random one."""
    with_k = {n: each for n, each in selectors.items() if each["kind"] not in ("subset", "all")}
    if wrong := [name for name in named if name not in with_k]:
        remedy = suggest(wrong[0], with_k) if with_k else "Add it to `selectors`."
        raise InputError(
            f"`panel.selectors` names '{wrong[0]}', but the study has no such selector that takes "
            f"a k. {remedy}"
        )
    names = named or [n for n, each in with_k.items() if not each["module"].endswith(".random")]
    return {name: with_k[name] for name in sorted(names)}


def labelling_shares(panel: dict[str, Any], is_small: bool) -> list[range]:
    """The permutation test's jobs. Labelling 0 is the true one.

    Examples
    --------
    >>> labelling_shares({"test": "features", "permutations": 249}, is_small=False)
    [range(0, 100), range(100, 200), range(200, 250)]
    """
    size = (LABELLINGS_PER_JOB if is_small else LABELLINGS_PER_JOB_ON_LARGE_DATA)[panel["test"]]
    labellings = range(panel["permutations"] + 1)
    return [labellings[start : start + size] for start in labellings[::size]]
