# The replication record: our results beside the two papers' printed ones.


include: "lookups/replicate.smk"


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
