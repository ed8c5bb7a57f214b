# The files of the tables, tests and figures.


def tsv_files(folder, *names):
    return {name: result(f"{folder}/{name}.tsv") for name in names}


def figure_files(stem):
    """The PNG first: `save_figure` puts the others beside it."""
    return [result(f"{stem}.{suffix}") for suffix in ("png", "pdf", "tsv")]


def comparison_targets():
    for_each = [rules.tabulate_scores, rules.compare_selectors, rules.plot_selectors]
    targets = [file for rule in for_each for file in expand(rule.output, dataset=WITH_GRID)]
    if COMPARES_DATASETS:
        targets += [*rules.compare_datasets.output, *rules.plot_ranks.output]
    if STAGE_COUNTS:
        targets += rules.tabulate_rough_sets.output
    return targets
