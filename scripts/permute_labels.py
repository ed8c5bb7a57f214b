import numpy as np
from job import running

from featsieve.panel.choice import Rule
from featsieve.panel.design import Design
from featsieve.panel.permutation import feature_statistics, nested_statistics
from featsieve.selection.results import size_grid

with running() as job:
    design = Design(job.dataset, job.settings["splitter"])
    labellings = range(int(job.wildcards.first), int(job.wildcards.last) + 1)
    if nested := job.settings["nested"]:
        rule = Rule(ks=size_grid(nested["k"], design.problem.n_features), **nested["rule"])
        statistics = nested_statistics(design, rule, job.folds, labellings)
    else:
        statistics = feature_statistics(design, job.folds.seed, labellings)
    np.save(job.output.statistics, statistics)
