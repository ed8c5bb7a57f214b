# Out-of-fold predictions, and their scores.


rule predict_folds:
    """All k and all built-in classifiers of one selector. A plug-in classifier has its own job."""
    input:
        **DATA,
        selection=own_selection,
    output:
        predictions=PREDICTIONS,
    log:
        result("logs/{dataset}/predict_folds/{protocol}/{selector}/{part}.log"),
    wildcard_constraints:
        part="[^/]+",
    conda:
        ENV
    threads: threads_for_data
    resources:
        mem_mb=memory(),
        runtime=minutes(240),
    params:
        job=settings("predict_folds", work=prediction_work),
    script:
        "../../scripts/predict_folds.py"


rule score_predictions:
    input:
        predictions=lambda wildcards: prediction_files(wildcards.dataset),
    output:
        scores=result("{dataset}/scores.tsv"),
        fold_scores=result("{dataset}/fold_scores.tsv"),
    log:
        result("logs/{dataset}/score_predictions.log"),
    localrule: True
    conda:
        ENV
    resources:
        mem_mb=memory(0),
        runtime=minutes(0),
    params:
        job=settings("score_predictions", "name"),
    script:
        "../../scripts/score_predictions.py"


rule summarise_scores:
    input:
        scores=expand(rules.score_predictions.output.scores, dataset=WITH_GRID),
        fold_scores=expand(rules.score_predictions.output.fold_scores, dataset=WITH_GRID),
    output:
        scores=result("scores.tsv"),
        fold_scores=result("fold_scores.tsv"),
    log:
        result("logs/summarise_scores.log"),
    localrule: True
    conda:
        ENV
    resources:
        mem_mb=memory(0),
        runtime=minutes(0),
    params:
        job=settings("summarise_scores", datasets=WITH_GRID),
    script:
        "../../scripts/summarise_scores.py"
