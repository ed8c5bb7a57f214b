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


def threshold_in_words(summary: dict[str, Any]) -> list[str]:
    point, aim = summary["operating_point"], "Youden's cut"
    for name in ("specificity", "sensitivity"):
        aim = f"for a {name} of {summary[name]:g}" if summary[name] else aim
    found, spared, ppv, npv = (
        "{estimate:.0%} ({low:.0%} to {high:.0%})".format(**point[name])
        for name in ("sensitivity", "specificity", "ppv", "npv")
    )
    cut = 0.5 if summary["threshold"] is None else summary["threshold"]
    return [
        f"Call {summary['positive']} from a probability of {cut:.3g} ({aim}).",
        f"On held-out samples: sensitivity {found}, specificity {spared}.",
        f"At a prevalence of {100 * point['prevalence']:.3g}%: PPV {ppv}, NPV {npv}.",
    ]


def discoveries_in_words(summary: dict[str, Any]) -> str:
    counts, members = summary["discoveries"], summary["discoveries"]["in_panel"]
    allowing = ", allowing for the covariates" if summary["covariates"] else ""
    among = f", among them {sum(members)} of the panel's {len(members)}" if members else ""
    return (
        f"{counts['found']:,} of {counts['tested']:,} features differ by themselves "
        f"(q < {counts['q']:g}{allowing}){among if counts['found'] else ''}."
    )


def rival_columns(summary: dict[str, Any]) -> str:
    """The sample columns that clearly predict the outcome by themselves, and are no covariates."""
    columns = [x for x in summary["characteristics"] if x["name"] not in summary["covariates"]]
    clear = [x for x in columns if x["alone"] and x["alone"]["low"] > 0.5]
    clear.sort(key=lambda column: -column["alone"]["estimate"])
    named = ", ".join(f"{x['name']} (AUC {x['alone']['estimate']:.2f})" for x in clear[:4])
    return named and (
        f"Sample columns that predict the class alone: {named}. If one is known before the "
        "diagnosis, --covariates asks what the features add to it."
    )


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
    if summary["verdict"] == "panel" and summary["operating_point"]:
        lines += ["", *threshold_in_words(summary)]
    lines += ["", discoveries_in_words(summary)]
    if rivals := rival_columns(summary):
        lines += [rivals]
    lines += ["", "What was done to the data:"]
    lines += [f"  - {step}" for step in (*summary["safeguards"], *summary["steps"])]
    if summary["notes"]:
        lines += ["", "Bear in mind:", *(f"  - {note}" for note in summary["notes"])]
    # A name in the file may hold a terminal's control codes.
    return ["".join(x if x.isprintable() else " " for x in line) for line in lines]
