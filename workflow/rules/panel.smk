# The answer: a panel with its nested estimate and permutation test, or "no panel".

from featsieve.panel.plan import contenders, labelling_shares

NESTED = result("{dataset}/panel/nested/repeat-{repeat}.npz")
PERMUTED = result("{dataset}/panel/permutations/{first}-{last}.npy")


def panel_contenders(dataset):
    plan = DATASETS[dataset]
    try:
        return contenders(plan["selectors"], plan["panel"]["selectors"])
    except InputError as error:
        stop(error)


def panel_targets(dataset):
    """The final files; none if the panel is disabled or no selector takes a k."""
    if not (DATASETS[dataset]["panel"]["enabled"] and panel_contenders(dataset)):
        return []
    validation = rules.validate_panel.output if DATASETS[dataset]["validation"] else []
    return expand([*rules.conclude_panel.output, *validation], dataset=dataset)


def panel_settings(*keys):
    return lambda wildcards: {key: DATASETS[wildcards.dataset]["panel"][key] for key in keys}


def choice_rule(wildcards):
    selectors = panel_contenders(wildcards.dataset)
    return {"selectors": selectors, **panel_settings("tolerance", "inner_folds")(wildcards)}


def permuted_procedure(wildcards):
    """What the nested test repeats. The test of features depends on none of it."""
    plan = DATASETS[wildcards.dataset]
    is_nested = plan["panel"]["test"] == "nested"
    return {"rule": choice_rule(wildcards), "k": plan["k"]} if is_nested else None


def rankers_of(wildcards):
    selectors = stored_selectors(DATASETS[wildcards.dataset])
    return {name: method for name, method in selectors.items() if method["kind"] == "ranker"}


def nested_files(wildcards):
    repeats = range(DATASETS[wildcards.dataset]["repeats"])
    return expand(NESTED, dataset=wildcards.dataset, repeat=repeats)


def permuted_files(wildcards):
    plan = DATASETS[wildcards.dataset]
    shares = labelling_shares(plan["panel"], sizing.is_small(plan["megabytes"]))
    return [PERMUTED.format(dataset=wildcards.dataset, first=s[0], last=s[-1]) for s in shares]


rule nest_choice:
    """One repeat of the outer folds, with the whole choice made in each."""
    input:
        **DATA,
    output:
        nested=NESTED,
    log:
        result("logs/{dataset}/nest_choice/repeat-{repeat}.log"),
    conda:
        ENV
    threads: threads_for_data
    resources:
        mem_mb=memory(),
        runtime=minutes(600),
    params:
        job=settings("nest_choice", "k", "splitter", rule=choice_rule),
    script:
        "../../scripts/nest_choice.py"


rule permute_labels:
    input:
        **DATA,
    output:
        statistics=PERMUTED,
    log:
        result("logs/{dataset}/permute_labels/{first}-{last}.log"),
    conda:
        ENV
    threads: threads_for_data
    resources:
        mem_mb=memory(),
        runtime=lambda wildcards, input, attempt: minutes(
            1800 if permuted_procedure(wildcards) else 60
        )(wildcards, input, attempt),
    params:
        job=settings("permute_labels", "splitter", nested=permuted_procedure),
    script:
        "../../scripts/permute_labels.py"


rule conclude_panel:
    """The choice on all samples, the verdict, and the model."""
    input:
        **DATA,
        nested=nested_files,
        statistics=permuted_files,
    output:
        estimate=result("{dataset}/estimate.json"),
        table=result("{dataset}/panel.tsv"),
        model=result("{dataset}/model.json"),
        predictions=result("{dataset}/panel/predictions.npz"),
    log:
        result("logs/{dataset}/conclude_panel.log"),
    conda:
        ENV
    threads: threads_for_data
    resources:
        mem_mb=memory(),
        runtime=minutes(240),
    params:
        job=settings(
            "conclude_panel",
            "k",
            "splitter",
            rule=choice_rule,
            rankers=rankers_of,
            panel=panel_settings("test", "alpha", "stability_selection", "stability_threshold"),
        ),
    script:
        "../../scripts/conclude_panel.py"


rule validate_panel:
    input:
        model=rules.conclude_panel.output.model,
        cohort=lambda wildcards: DATASETS[wildcards.dataset]["validation"]["files"],
    output:
        metrics=result("{dataset}/validation.json"),
    log:
        result("logs/{dataset}/validate_panel.log"),
    localrule: is_small()
    conda:
        ENV
    resources:
        mem_mb=memory(2),
        runtime=minutes(),
    params:
        job=settings("validate_panel", "validation"),
    script:
        "../../scripts/validate_panel.py"
