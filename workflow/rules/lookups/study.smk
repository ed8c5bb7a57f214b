# Which files and settings of the plan belong to a job.

from featsieve.panel.plan import PREPARING

SELECTION = result("{dataset}/selections/{selector}.npz")
PREDICTIONS = result("{dataset}/predictions/{protocol}/{selector}/{part}.npz")
DOWNLOADED = [key for key, dataset in DATASETS.items() if "download" in dataset["source"]]


def download_of(wildcards):
    return DATASETS[wildcards.dataset]["source"]["download"]


def source_files(wildcards):
    files = {"files": as_inputs(DATASETS[wildcards.dataset]["source"]["files"])}
    if wildcards.dataset in DOWNLOADED:
        files["download"] = result(f"{wildcards.dataset}/download")
    return files


def needs_shuffles(wildcards):
    return "paper_shuffled" in DATASETS[wildcards.dataset]["protocols"]


def selector_of(wildcards):
    return stored_selectors(DATASETS[wildcards.dataset])[wildcards.selector]


def params_of(wildcards):
    return selector_of(wildcards)["params"]


def params_named(*names):
    return lambda wildcards: {n: v for n, v in params_of(wildcards).items() if n in names}


def selectors_at(stage):
    """The (dataset, selector) pairs whose selection this stage makes."""
    return [
        (key, name)
        for key, dataset in DATASETS.items()
        for name, method in stored_selectors(dataset).items()
        if stage_of(method) == stage
    ]


def named_at(stage):
    return one_of(name for _, name in selectors_at(stage))


def files_at(pattern, stage):
    return [pattern.format(dataset=key, selector=name) for key, name in selectors_at(stage)]


def member_names(wildcards):
    return [member["name"] for member in selector_of(wildcards)["members"]]


def member_files(wildcards):
    return expand(SELECTION, dataset=wildcards.dataset, selector=member_names(wildcards))


def selector_kinds(wildcards):
    """[name, kind] of the dataset's selectors that store a selection: all but `none`."""
    selectors = DATASETS[wildcards.dataset]["selectors"].values()
    return [[method["name"], method["kind"]] for method in selectors if method["kind"] != "all"]


def selection_files(wildcards):
    """In the order of `selector_kinds`."""
    names = [name for name, _ in selector_kinds(wildcards)]
    return expand(SELECTION, dataset=wildcards.dataset, selector=names)


def own_selection(wildcards):
    return [] if selector_of(wildcards)["kind"] == "all" else [SELECTION.format(**wildcards)]


def prediction_work(wildcards):
    dataset, kind = DATASETS[wildcards.dataset], selector_of(wildcards)["kind"]
    part = jobs.prediction_parts(dataset, wildcards.protocol)[wildcards.part]
    return part | {"kind": kind, "k": [] if kind in ("all", "subset") else dataset["k"]}


def prediction_files(key):
    dataset = DATASETS[key]
    return [
        PREDICTIONS.format(dataset=key, protocol=protocol, selector=selector, part=part)
        for protocol in dataset["protocols"]
        for selector in dataset["selectors"]
        for part in jobs.prediction_parts(dataset, protocol)
    ]


def panel_settings(*keys):
    return lambda wildcards: {key: DATASETS[wildcards.dataset]["panel"][key] for key in keys}
