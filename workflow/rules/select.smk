# Each selector's features, for every training fold and for all samples.


rule score_features:
    """A ranker's scores serve every k."""
    input:
        **DATA,
    output:
        selection=SELECTION,
    log:
        result("logs/{dataset}/score_features/{selector}.log"),
    wildcard_constraints:
        selector=named_at("score"),
    conda:
        ENV
    threads: threads_for_data
    resources:
        mem_mb=memory(),
        runtime=minutes(),
    params:
        job=settings("select_features", "ties", selector=selector_of, k=[]),
    script:
        "../../scripts/select_features.py"


use rule score_features as search_features with:
    log:
        result("logs/{dataset}/search_features/{selector}.log"),
    wildcard_constraints:
        selector=named_at("search"),
    params:
        job=settings("select_features", "ties", "k", selector=selector_of),


rule merge_rankings:
    input:
        **DATA,
        members=member_files,
    output:
        selection=SELECTION,
    log:
        result("logs/{dataset}/merge_rankings/{selector}.log"),
    wildcard_constraints:
        selector=named_at("merge"),
    localrule: is_small()
    conda:
        ENV
    threads: threads_for_data
    resources:
        mem_mb=memory(),
        runtime=minutes(),
    params:
        job=settings("merge_rankings", "ties", "k", params=params_of),
    script:
        "../../scripts/merge_rankings.py"


rule tabulate_votes:
    input:
        **DATA,
        members=member_files,
    output:
        table=result("{dataset}/ensembles/{selector}.tsv"),
    log:
        result("logs/{dataset}/tabulate_votes/{selector}.log"),
    localrule: is_small()
    conda:
        ENV
    resources:
        mem_mb=memory(),
        runtime=minutes(),
    params:
        job=settings("tabulate_votes", "ties", "k", params=params_of, members=member_names),
    script:
        "../../scripts/tabulate_votes.py"


rule list_selected:
    input:
        **DATA,
        selections=selection_files,
    output:
        table=result("{dataset}/selected.tsv"),
    log:
        result("logs/{dataset}/list_selected.log"),
    localrule: True
    conda:
        ENV
    resources:
        mem_mb=memory(0.2),
        runtime=minutes(0),
    params:
        job=settings("list_selected", "k", selectors=selector_kinds),
    script:
        "../../scripts/list_selected.py"
