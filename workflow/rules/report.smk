# The report's own figures, and the page.

from featsieve.panel.files import ANSWER_FIGURES
from featsieve.runtime.files import PACKAGE


include: "lookups/report.smk"


WITH_PANEL = [key for key in STUDIED if panel_targets(key)]


rule plot_selections:
    input:
        scores=rules.score_predictions.output.scores,
        stability=rules.tabulate_scores.output.stability,
        selected=rules.list_selected.output.table,
    output:
        auc_curves=figure_files("{dataset}/figures/auc_curves"),
        stability=figure_files("{dataset}/figures/stability"),
        agreement=figure_files("{dataset}/figures/agreement"),
    log:
        result("logs/{dataset}/plot_selections.log"),
    localrule: True
    conda:
        ENV
    resources:
        mem_mb=memory(0),
        runtime=minutes(0),
    params:
        job=settings("plot_selections", "name", selectors=STUDY_SELECTORS),
    script:
        "../../scripts/plot_selections.py"


for outcome in ANSWER_FIGURES:

    rule:
        name:
            "plot_panel" if outcome == "classes" else f"plot_{outcome}"
        input:
            **rules.conclude_panel.output,
        output:
            **answer_figures(outcome),
        log:
            result("logs/{dataset}/plot_panel.log"),
        wildcard_constraints:
            dataset=one_of(key for key in DATASETS if DATASETS[key]["outcome"] == outcome),
        localrule: True
        conda:
            ENV
        resources:
            mem_mb=memory(0.2),
            runtime=minutes(0),
        params:
            job=settings("plot_panel"),
        script:
            "../../scripts/plot_panel.py"


rule report_rules:
    """A reduct's decision rules, in words."""
    input:
        **DATA,
        reduct=SELECTION,
    output:
        table=result("{dataset}/rough_set/{selector}/rules.tsv"),
    log:
        result("logs/{dataset}/report_rules/{selector}.log"),
    localrule: True
    conda:
        ENV
    resources:
        mem_mb=memory(0.2),
        runtime=minutes(0),
    params:
        job=settings("report_rules"),
    script:
        "../../scripts/report_rules.py"


FIGURES = [
    *expand([*rules.plot_selections.output, *rules.plot_selectors.output], dataset=WITH_GRID),
    *(
        file
        for key in WITH_PANEL
        for files in answer_figures(DATASETS[key]["outcome"]).values()
        for file in expand(files, dataset=key)
    ),
    *(rules.plot_ranks.output if COMPARES_DATASETS else []),
    *(rules.plot_protocol_gap.output if "vege" in PAPERS else []),
]


rule write_report:
    input:
        results=shown_on_page(),
        captions=sorted(CAPTIONS.glob("*.rst")),
        templates=sorted((PACKAGE / "report" / "page" / "templates").glob("*.*")),
    output:
        page=report(
            result("report.html"),
            caption="../report/page.rst",
            category="The answer",
            labels={"file": "report.html"},
        ),
    log:
        result("logs/write_report.log"),
    localrule: True
    conda:
        ENV
    resources:
        mem_mb=memory(0.2),
        runtime=minutes(0),
    params:
        job=settings("write_report", datasets=[told_on_page(key) for key in DATASETS]),
    script:
        "../../scripts/write_report.py"


rule figures:
    input:
        FIGURES,


rule report:
    input:
        rules.write_report.output,
