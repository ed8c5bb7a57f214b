# Which files and settings go into the page.

# A figure's caption is named after it, and serves both the page and `snakemake --report`.
CAPTIONS = SCRIPTS.parent / "workflow" / "report"


def captioned(file):
    """The file, marked for `snakemake --report` if it is a figure's PNG."""
    path = Path(file)
    if path.suffix != ".png":
        return file
    folder = path.relative_to(PLAN["results"]).parts[0]
    return report(
        str(file),
        caption=str(CAPTIONS / f"{path.stem}.rst"),
        category="across datasets" if folder == "figures" else folder,
        labels={"figure": path.stem.replace("_", " ")},
    )


def shown_on_page():
    """All that the page reads or links to. It ignores any other file in the results."""
    for_each = [rules.prepare_dataset.output.summary, *rules.check_data.output]
    files = [
        *(rules.summarise_scores.output if WITH_GRID else []),
        *expand([*rules.score_predictions.output, *rules.list_selected.output], dataset=WITH_GRID),
        *expand(rules.prepare_dataset.output.checksums, dataset=DATASETS),
        *expand(for_each, dataset=STUDIED),
        *(file for key in STUDIED for file in panel_targets(key)),
        *STAGE_COUNTS,
        *(str(Path(stages).with_name("rules.tsv")) for stages in STAGE_COUNTS),
        *comparison_targets(),
        *replication_targets(),
        *FIGURES,
    ]
    return [captioned(file) for file in sorted(set(map(str, files)))]


def answer_figures(outcome):
    return {name: figure_files(f"{{dataset}}/figures/{name}") for name in ANSWER_FIGURES[outcome]}


def told_on_page(key):
    """A dataset's plan, with its selectors in a list, since a job's settings are sorted by key."""
    plan = DATASETS[key]
    return plan | {"folder": key, "selectors": list(plan["selectors"].values())}
