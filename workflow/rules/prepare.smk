# From a file or an address to a matrix that all jobs share, and its folds.


rule download_dataset:
    """Local, since compute nodes are often offline."""
    output:
        folder=directory(result("{dataset}/download")),
    log:
        result("logs/{dataset}/download_dataset.log"),
    localrule: True
    conda:
        ENV
    resources:
        mem_mb=memory(0),
        runtime=minutes(),
    params:
        job=settings("download_dataset", "name", download=download_of),
    script:
        "../../scripts/download_dataset.py"


rule prepare_dataset:
    input:
        unpack(source_files),
        records=RECORDS_STAMP,
    output:
        matrix=result("{dataset}/data/matrix.npy"),
        description=result("{dataset}/data/dataset.json"),
        summary=result("{dataset}/data/summary.json"),
        checksums=result("{dataset}/data/checksums.json"),
    log:
        result("logs/{dataset}/prepare_dataset.log"),
    localrule: is_small()
    conda:
        ENV
    resources:
        mem_mb=memory(2),
        runtime=minutes(),
    params:
        job=settings(
            "prepare_dataset", "name", "source", "outcome", panel=panel_settings(*PREPARING)
        ),
    script:
        "../../scripts/prepare_dataset.py"


MATRIX = {
    "matrix": rules.prepare_dataset.output.matrix,
    "description": rules.prepare_dataset.output.description,
}


rule split_samples:
    input:
        **MATRIX,
    output:
        folds=result("{dataset}/data/folds.tsv"),
    log:
        result("logs/{dataset}/split_samples.log"),
    localrule: True
    conda:
        ENV
    resources:
        mem_mb=memory(0),
        runtime=minutes(0),
    params:
        job=settings(
            "split_samples", "folds", "repeats", "seed", "splitter", shuffled=needs_shuffles
        ),
    script:
        "../../scripts/split_samples.py"


DATA = {**MATRIX, "folds": rules.split_samples.output.folds}


rule check_data:
    input:
        **DATA,
    output:
        findings=result("{dataset}/data/checks.json"),
    log:
        result("logs/{dataset}/check_data.log"),
    localrule: is_small()
    conda:
        ENV
    resources:
        mem_mb=memory(),
        runtime=minutes(),
    params:
        job=settings("check_data", "k"),
    script:
        "../../scripts/check_data.py"
