# The replication record: our results beside the two papers' printed ones.

REPLICATING = [key for key, dataset in DATASETS.items() if dataset["paper"]]
PAPERS = sorted({DATASETS[key]["paper"] for key in REPLICATING})
RECORD_TABLES = {
    "vege": ["cells", "agreement", "anova", "tukey", "ties", "protocols"],
    "srinivas": ["rough_set_sizes", "rough_set_accuracy"],
}


rule time_selectors:
    """On one thread, so that the CPU seconds of all selectors can be compared."""
    input:
        **DATA,
    output:
        runtimes=result("{dataset}/runtimes.tsv"),
    log:
        result("logs/{dataset}/time_selectors.log"),
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=memory(),
        runtime=minutes(),
    params:
        job=settings("time_selectors", "selectors", "k", "ties"),
    script:
        "../../scripts/time_selectors.py"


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


ENTRIES = [entry_files(key) for key in REPLICATING]


rule record_replication:
    input:
        results=[[*entry["tables"].values(), *entry["rankings"].values()] for entry in ENTRIES],
        printed=sorted((BUNDLE / "resources" / "printed").glob("*.tsv")),
    output:
        **tsv_files("replication", "claims", "slips", "runtimes"),
        **tsv_files("replication", *(name for paper in PAPERS for name in RECORD_TABLES[paper])),
    log:
        result("logs/record_replication.log"),
    localrule: True
    conda:
        ENV
    resources:
        mem_mb=memory(0),
        runtime=minutes(0),
    params:
        job=settings("record_replication", entries=ENTRIES),
    script:
        "../../scripts/record_replication.py"


rule plot_protocol_gap:
    input:
        **tsv_files("replication", "protocols"),
    output:
        figure=figure_files("replication/protocol_gap"),
    log:
        result("logs/plot_protocol_gap.log"),
    localrule: True
    conda:
        ENV
    resources:
        mem_mb=memory(0),
        runtime=minutes(0),
    params:
        job=settings("plot_protocol_gap"),
    script:
        "../../scripts/plot_protocol_gap.py"


def replication_targets():
    record = rules.record_replication.output if PAPERS else []
    return [*record, *(rules.plot_protocol_gap.output if "vege" in PAPERS else [])]
