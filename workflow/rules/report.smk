"""The report's own figures, and the page."""

from types import SimpleNamespace

from featsieve.runtime.files import PACKAGE

# A figure's caption is named after it, and serves both the page and `snakemake --report`.
CAPTIONS = SCRIPTS.parent / "workflow" / "report"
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
        RESULTS + "logs/{dataset}/plot_selections.log",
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


rule plot_panel:
    input:
        **MATRIX,
        estimate=rules.conclude_panel.output.estimate,
        predictions=rules.conclude_panel.output.predictions,
    output:
        roc=figure_files("{dataset}/figures/roc"),
        confusion=figure_files("{dataset}/figures/confusion"),
        heatmap=figure_files("{dataset}/figures/heatmap"),
    log:
        RESULTS + "logs/{dataset}/plot_panel.log",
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
        table=RESULTS + "{dataset}/rough_set/{selector}/rules.tsv",
    log:
        RESULTS + "logs/{dataset}/report_rules/{selector}.log",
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
    *expand([*rules.plot_selections.output, *rules.plot_selectors.output], dataset=STUDIED),
    *expand(rules.plot_panel.output, dataset=WITH_PANEL),
    *(rules.plot_ranks.output if COMPARES_DATASETS else []),
    *(rules.plot_protocol_gap.output if "vege" in PAPERS else []),
]


def captioned(file):
    """The file, marked for `snakemake --report` if it is a figure's PNG."""
    path = Path(file)
    if path.suffix != ".png":
        return file
    folder = path.relative_to(RESULTS).parts[0]
    return report(
        str(file),
        caption=str(CAPTIONS / f"{path.stem}.rst"),
        category="across datasets" if folder == "figures" else folder,
        labels={"figure": path.stem.replace("_", " ")},
    )


def shown_on_page():
    """All that the page reads or links to. It ignores any other file in the results."""
    for_each = [
        rules.prepare_dataset.output.description,
        *rules.check_data.output,
        *rules.score_predictions.output,
        *rules.list_selected.output,
    ]
    files = [
        *rules.summarise_scores.output,
        *expand(rules.prepare_dataset.output.checksums, dataset=DATASETS),
        *expand(for_each, dataset=STUDIED),
        *(file for key in STUDIED for file in panel_targets(key)),
        *(file for key in WITH_PANEL for file in nested_files(SimpleNamespace(dataset=key))),
        *STAGE_COUNTS,
        *(str(Path(stages).with_name("rules.tsv")) for stages in STAGE_COUNTS),
        *comparison_targets(),
        *replication_targets(),
        *FIGURES,
    ]
    return [captioned(file) for file in sorted(set(map(str, files)))]


def told_on_page(key):
    """A dataset's plan, with its selectors in a list, since a job's settings are sorted by key."""
    plan = DATASETS[key]
    return plan | {"folder": key, "selectors": list(plan["selectors"].values())}


rule write_report:
    input:
        results=shown_on_page(),
        captions=sorted(CAPTIONS.glob("*.rst")),
        templates=sorted((PACKAGE / "report" / "page" / "templates").glob("*.*")),
    output:
        page=report(
            RESULTS + "report.html",
            caption="../report/page.rst",
            category="The answer",
            labels={"file": "report.html"},
        ),
    log:
        RESULTS + "logs/write_report.log",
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
