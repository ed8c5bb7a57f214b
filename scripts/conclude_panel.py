import numpy as np
from job import running

from featsieve.panel.choice import Rule
from featsieve.panel.conclusion import conclude
from featsieve.panel.design import Design
from featsieve.panel.model import PanelModel, save_no_panel, write_json
from featsieve.panel.nested import Nested
from featsieve.panel.stability_selection import stable_features
from featsieve.panel.table import panel_table
from featsieve.runtime.tsv import write_tsv

with running() as job:
    settings, folds = job.settings["panel"], job.folds
    design = Design(job.dataset, job.settings["splitter"])
    rule = Rule(ks=job.ks, **job.settings["rule"])
    nested = Nested.load(job.input.nested)
    statistics = np.concatenate([np.load(file) for file in job.input.statistics])
    conclusion = conclude(design, rule, folds, nested, statistics, settings["alpha"])

    estimate = conclusion.to_json(settings["test"])
    if settings["stability_selection"]:
        name, k = conclusion.winner
        estimate["stability_selection"] = stable_features(
            design, rule.selectors[name], k, settings["stability_threshold"], folds.seed
        )
    write_json(estimate, job.output.estimate)
    write_tsv(panel_table(conclusion, job.settings["rankers"]), job.output.table)
    np.savez(job.output.predictions, scores=nested.scores, y=folds.y, folds=folds.assignment)
    if conclusion.has_panel:
        PanelModel.fit(job.dataset, estimate["features"]).save(job.output.model)
    else:
        save_no_panel(conclusion.reason, job.output.model)
