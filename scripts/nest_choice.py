from job import running

from featsieve.panel.choice import Rule
from featsieve.panel.design import Design
from featsieve.panel.nested import nested_predictions

with running() as job:
    design = Design(job.dataset, job.settings["splitter"])
    rule = Rule(ks=job.ks, **job.settings["rule"])
    nested = nested_predictions(design, rule, job.folds, [int(job.wildcards.repeat)])
    nested.save(job.output.nested)
