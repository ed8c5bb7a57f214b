"""Each dataset's kind of outcome, which decides a workflow's jobs before any of them has run."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

from featsieve.errors import InputError
from featsieve.runtime.files import replacing
from featsieve.study import sizing
from featsieve.study.plan import DatasetPlan, Plan

NO_GRID = (
    "The comparison of selectors and classifiers is for classes. The outcome of '{name}' is "
    "{outcome}, so only its panel's stages run."
)


def with_outcomes(plan: Plan, records: Path) -> Plan:
    """Where the config leaves the kind open, a small file is read for it, once."""
    datasets = {}
    for key, dataset in plan["datasets"].items():
        datasets[key] = dataset | {"outcome": _outcome_of(dataset, records)}
        if datasets[key]["outcome"] != "classes":
            refuse_without_panel(dataset)
            datasets[key] |= {"selectors": {}, "classifiers": [], "protocols": [], "paper": None}
    return plan | {"datasets": datasets}


def remember(dataset: DatasetPlan, outcome: str, records: Path) -> None:
    with replacing(_record(dataset, records)) as draft:
        draft.write_text(outcome)


def refuse_without_panel(dataset: DatasetPlan) -> None:
    if not dataset["panel"]["enabled"]:
        raise InputError(
            f"'{dataset['name']}' has no classes, so the panel is all that can be run for it. Set "
            "`panel: {enabled: true}`."
        )


def refuse_unplanned(name: str, planned: str, found: str) -> None:
    if planned != found:
        raise InputError(
            f"The jobs for '{name}' were planned for {planned}, but its outcome is {found}. Add "
            f"`outcome: {found}` to its entry in the config."
        )


def _outcome_of(dataset: DatasetPlan, records: Path) -> str:
    source = dataset["source"]
    if stated := "survival" if "time" in source["read"] else source["read"].get("outcome"):
        return stated
    if source["catalogue"] or "path" not in source:
        return "classes"
    if not (record := _record(dataset, records)).exists() and sizing.is_small(dataset["megabytes"]):
        from featsieve.data.reading import read_dataset

        with suppress(InputError):  # the job that reads it will say so
            remember(dataset, read_dataset(source["path"], **source["read"]).kind, records)
    return record.read_text() if record.exists() else "classes"


def _record(dataset: DatasetPlan, records: Path) -> Path:
    """Named after the files' contents, not their paths, which differ with the working folder."""
    source = dataset["source"]
    facts = [source["stamps"], *(source["read"].get(key) for key in ("target", "part", "missing"))]
    return records / f"outcome-{hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:20]}"
