# The papers' tables and figures for any study, and the tests between selectors.


include: "lookups/compare.smk"


SELECTOR_SETS = [set(DATASETS[key]["selectors"]) for key in WITH_GRID]
# Figures are given all datasets' selectors, so that each has one colour throughout the study.
STUDY_SELECTORS = sorted(set().union(*SELECTOR_SETS))
COMPARES_DATASETS = len(WITH_GRID) > 1 and len(set.intersection(*SELECTOR_SETS)) > 1


rule tabulate_scores:
    input:
        **DATA,
        scores=rules.score_predictions.output.scores,
        selections=selection_files,
    output:
        **tsv_files("{dataset}/tables", "auc", "auc_by_k", "auc_by_classifier", "auc_by_selector"),
        stability=result("{dataset}/stability.tsv"),
    log:
        result("logs/{dataset}/tabulate_scores.log"),
    localrule: True
    conda:
        ENV
    resources:
        mem_mb=memory(0.2),
        runtime=minutes(0),
    params:
        job=settings("tabulate_scores", selectors=selector_kinds),
    script:
        "../../scripts/tabulate_scores.py"


rule compare_selectors:
    input:
        scores=rules.score_predictions.output.scores,
        fold_scores=rules.score_predictions.output.fold_scores,
    output:
        **tsv_files(
            "{dataset}/comparisons", "anova", "tukey", "tukey_intervals", "anova_n_way", "t_tests"
        ),
    log:
        result("logs/{dataset}/compare_selectors.log"),
    localrule: True
    conda:
        ENV
    resources:
        mem_mb=memory(0),
        runtime=minutes(0),
    params:
        job=settings("compare_selectors"),
    script:
        "../../scripts/compare_selectors.py"


rule plot_selectors:
    input:
        scores=rules.score_predictions.output.scores,
        intervals=rules.compare_selectors.output.tukey_intervals,
    output:
        auc_grid=figure_files("{dataset}/figures/auc_grid"),
        comparison=figure_files("{dataset}/figures/multiple_comparison"),
    log:
        result("logs/{dataset}/plot_selectors.log"),
    localrule: True
    conda:
        ENV
    resources:
        mem_mb=memory(0),
        runtime=minutes(0),
    params:
        job=settings("plot_selectors", "name", selectors=STUDY_SELECTORS),
    script:
        "../../scripts/plot_selectors.py"


rule compare_datasets:
    input:
        scores=rules.summarise_scores.output.scores,
    output:
        **tsv_files("comparisons", "friedman", "nemenyi"),
    log:
        result("logs/compare_datasets.log"),
    localrule: True
    conda:
        ENV
    resources:
        mem_mb=memory(0),
        runtime=minutes(0),
    params:
        job=settings("compare_datasets"),
    script:
        "../../scripts/compare_datasets.py"


rule plot_ranks:
    input:
        ranks=rules.compare_datasets.output.friedman,
    output:
        figure=figure_files("figures/critical_difference"),
    log:
        result("logs/plot_ranks.log"),
    localrule: True
    conda:
        ENV
    resources:
        mem_mb=memory(0),
        runtime=minutes(0),
    params:
        job=settings("plot_ranks", selectors=STUDY_SELECTORS),
    script:
        "../../scripts/plot_ranks.py"


rule count_stages:
    input:
        **DATA,
        filtered=rules.filter_features.output.filtered,
        clusters=rules.cluster_features.output.clusters,
        reduct=SELECTION,
    output:
        stages=result("{dataset}/rough_set/{selector}/stages.tsv"),
    log:
        result("logs/{dataset}/count_stages/{selector}.log"),
    localrule: is_small()
    conda:
        ENV
    resources:
        mem_mb=memory(),
        runtime=minutes(),
    params:
        job=settings("count_stages", "name"),
    script:
        "../../scripts/count_stages.py"


STAGE_COUNTS = [
    rules.count_stages.output.stages.format(dataset=key, selector=name)
    for key, name in selectors_at("rough_set")
    if key in STUDIED
]


rule tabulate_rough_sets:
    input:
        scores=rules.summarise_scores.output.scores,
        stages=STAGE_COUNTS,
    output:
        sizes=result("tables/rough_set_sizes.tsv"),
        accuracy=result("tables/rough_set_accuracy.tsv"),
    log:
        result("logs/tabulate_rough_sets.log"),
    localrule: True
    conda:
        ENV
    resources:
        mem_mb=memory(0),
        runtime=minutes(0),
    params:
        job=settings("tabulate_rough_sets"),
    script:
        "../../scripts/tabulate_rough_sets.py"
