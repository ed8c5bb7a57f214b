# The answer: a panel with its nested estimate and permutation test, or "no panel".


include: "lookups/panel.smk"


NESTED = result("{dataset}/panel/nested/repeat-{repeat}.npz")
PERMUTED = result("{dataset}/panel/permutations/{first}-{last}.npy")
FIRST = 10  # a priority, so that the answer does not wait for the grid


rule nest_choice:
    """One repeat of the outer folds, with the whole choice made in each."""
    input:
        **DATA,
    output:
        nested=NESTED,
    log:
        result("logs/{dataset}/nest_choice/repeat-{repeat}.log"),
    priority: FIRST
    conda:
        ENV
    threads: threads_for_data
    resources:
        mem_mb=memory(),
        runtime=minutes(600),
    params:
        job=settings("nest_choice", panel=panel_settings(*FITTING)),
    script:
        "../../scripts/nest_choice.py"


rule permute_labels:
    input:
        **DATA,
    output:
        statistics=PERMUTED,
    log:
        result("logs/{dataset}/permute_labels/{first}-{last}.log"),
    priority: FIRST
    conda:
        ENV
    threads: threads_for_data
    resources:
        mem_mb=memory(),
        runtime=lambda wildcards, input, attempt: minutes(
            1800 if is_test_nested(wildcards) else 60
        )(wildcards, input, attempt),
    params:
        job=settings("permute_labels", panel=permuted_settings),
    script:
        "../../scripts/permute_labels.py"


rule conclude_panel:
    """The choice on all samples, the verdict, and the model."""
    input:
        **DATA,
        nested=nested_files,
        statistics=permuted_files,
    output:
        **{name: result(f"{{dataset}}/{file}") for name, file in ANSWER_FILES.items()},
    log:
        result("logs/{dataset}/conclude_panel.log"),
    priority: FIRST
    conda:
        ENV
    threads: threads_for_data
    resources:
        mem_mb=memory(),
        runtime=minutes(240),
    params:
        job=settings(
            "conclude_panel",
            "name",
            rankers=rankers_of,
            panel=panel_settings(*CONCLUDING),
        ),
    script:
        "../../scripts/conclude_panel.py"


rule validate_panel:
    input:
        model=rules.conclude_panel.output.model,
        cohort=lambda wildcards: as_inputs(DATASETS[wildcards.dataset]["validation"]["files"]),
    output:
        metrics=result("{dataset}/validation.json"),
    log:
        result("logs/{dataset}/validate_panel.log"),
    priority: FIRST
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
