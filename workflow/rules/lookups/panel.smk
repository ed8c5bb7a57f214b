# Which files and settings belong to the panel's jobs.

from featsieve.panel.plan import contenders, labelling_shares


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
