# The files that the replication record reads and writes.


def entry_files(key):
    """The arguments of `read_entry` for one dataset."""
    dataset = DATASETS[key]
    tables = {
        **rules.score_predictions.output,
        **rules.time_selectors.output,
        "stability": rules.tabulate_scores.output.stability,
    }
    if (key, "rough_set") in selectors_at("rough_set"):
        tables["stages"] = rules.count_stages.output.stages
    rankers = [name for owner, name in selectors_at("score") if owner == key]
    return {
        "paper": dataset["paper"],
        "dataset": dataset["name"],
        "tables": {n: path.format(dataset=key, selector="rough_set") for n, path in tables.items()},
        "rankings": {name: SELECTION.format(dataset=key, selector=name) for name in rankers},
    }


def replication_targets():
    record = rules.record_replication.output if PAPERS else []
    return [*record, *(rules.plot_protocol_gap.output if "vege" in PAPERS else [])]
