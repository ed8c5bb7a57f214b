from job import running

from featsieve.panel.nested import nested_predictions
from featsieve.panel.settings import PanelSettings
from featsieve.panel.setup import design_of

with running() as job:
    design = design_of(job.stored, PanelSettings(**job.settings["panel"]))
    nested_predictions(design, job.folds, [int(job.wildcards.repeat)]).save(job.output.nested)
