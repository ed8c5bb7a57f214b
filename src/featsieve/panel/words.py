"""The answer in words, from estimate.json. The terminal and the page say the same."""

from typing import Any


def headline(summary: dict[str, Any]) -> str:
    if summary["verdict"] != "panel":
        return "No panel"
    count = len(summary["features"])
    start = "A panel" if summary["confirmed"] else "An unconfirmed panel"
    size = f"{count:,} feature{'' if count == 1 else 's'}"
    if summary["added"]:
        gain = summary["added"]["estimate"]
        return (
            f"{start} of {size}, which adds {gain:.2f} of AUC to {', '.join(summary['covariates'])}"
        )
    return f"{start} of {size}, with an estimated AUC of {summary['estimate']:.2f}"


def compared(summary: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """The estimate and its baselines, by what to call them. Each has `estimate`, `low`, `high`."""
    own = "the panel" if summary["verdict"] == "panel" else "the best attempt"
    more = " and covariates" if summary["covariates"] else ""
    names = {
        "covariates": "the covariates alone",
        "alone": f"{own} alone",
        "": own + more,
        "all": f"all {summary['n_candidates']:,} features{more}",
        "random": f"random panels of its size{more}",
    }
    figures = summary["baselines"] | {"": summary}
    return {name: figures[key] | {"key": key} for key, name in names.items() if key in figures}


def in_words(summary: dict[str, Any]) -> list[str]:
    """Lines for a terminal."""
    lines = [f"{headline(summary)}.", summary["reason"]]
    if summary["names"]:
        lines += ["", f"Features: {', '.join(summary['names'])}"]
    rows = compared(summary)
    lines += ["", "AUC on held-out samples (95% interval):"]
    lines += [
        "  {name:{width}}  {estimate:.2f} ({low:.2f} to {high:.2f})".format(
            name=name, width=max(map(len, rows)), **figures
        )
        for name, figures in rows.items()
    ]
    lines += ["", "What was done to the data:"]
    lines += [f"  - {step}" for step in (*summary["safeguards"], *summary["steps"])]
    if summary["notes"]:
        lines += ["", "Bear in mind:", *(f"  - {note}" for note in summary["notes"])]
    # A name in the file may hold a terminal's control codes.
    return ["".join(x if x.isprintable() else " " for x in line) for line in lines]
