# The rough-set pipeline: SU filter, k-means over features, greedy reduct.


rule filter_features:
    input:
        **DATA,
    output:
        filtered=result("{dataset}/rough_set/{selector}/filtered.npz"),
    log:
        result("logs/{dataset}/filter_features/{selector}.log"),
    conda:
        ENV
    threads: threads_for_data
    resources:
        mem_mb=memory(),
        runtime=minutes(),
    params:
        job=settings("filter_features", params=params_named("threshold")),
    script:
        "../../scripts/filter_features.py"


rule cluster_features:
    input:
        **DATA,
        filtered=rules.filter_features.output.filtered,
    output:
        clusters=result("{dataset}/rough_set/{selector}/clusters.npz"),
    log:
        result("logs/{dataset}/cluster_features/{selector}.log"),
    conda:
        ENV
    threads: threads_for_data
    resources:
        mem_mb=memory(),
        runtime=minutes(),
    params:
        job=settings("cluster_features", params=params_named("clusters")),
    script:
        "../../scripts/cluster_features.py"


rule find_reduct:
    input:
        **DATA,
        clusters=rules.cluster_features.output.clusters,
    output:
        selection=SELECTION,
    log:
        result("logs/{dataset}/find_reduct/{selector}.log"),
    wildcard_constraints:
        selector=named_at("rough_set"),
    conda:
        ENV
    threads: threads_for_data
    resources:
        mem_mb=memory(),
        runtime=minutes(),
    params:
        job=settings("find_reduct", params=params_named("heuristic")),
    script:
        "../../scripts/find_reduct.py"
