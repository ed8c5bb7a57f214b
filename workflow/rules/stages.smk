# A target for each stage: `snakemake score` runs that stage, and what it needs, on all datasets.


rule download:
    input:
        expand(rules.download_dataset.output, dataset=DOWNLOADED),


rule prepare:
    input:
        expand(rules.prepare_dataset.output, dataset=DATASETS),


rule split:
    input:
        expand(rules.split_samples.output, dataset=DATASETS),


rule check:
    input:
        expand(rules.check_data.output, dataset=STUDIED),


rule score:
    input:
        files_at(SELECTION, "score"),


rule search:
    input:
        files_at(SELECTION, "search"),


rule merge:
    input:
        files_at(SELECTION, "merge"),
        files_at(rules.tabulate_votes.output.table, "merge"),


rule filter:
    input:
        files_at(rules.filter_features.output.filtered, "rough_set"),


rule cluster:
    input:
        files_at(rules.cluster_features.output.clusters, "rough_set"),


rule reduct:
    input:
        files_at(SELECTION, "rough_set"),


rule evaluate:
    input:
        [prediction_files(dataset) for dataset in DATASETS],


rule summarise:
    input:
        rules.summarise_scores.output if WITH_GRID else [],
        expand(rules.list_selected.output, dataset=WITH_GRID),
        rules.merge.input,


rule choose:
    input:
        [panel_targets(dataset) for dataset in STUDIED],


rule compare:
    input:
        comparison_targets(),


rule replicate:
    input:
        replication_targets(),
