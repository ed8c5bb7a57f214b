from job import running

from featsieve.panel.model import NoPanelError, PanelModel, write_json
from featsieve.panel.validation import score_file

with running() as job:
    cohort = job.settings["validation"]
    try:
        model = PanelModel.load(job.input.model)
        metrics = score_file(model, cohort["path"], **cohort["read"]).metrics()
        if not metrics["n_labelled"]:
            metrics["warnings"].append("No sample has a label. Give `validation` its `target`.")
    except NoPanelError:
        metrics = {"warnings": ["There is no panel to validate."]}
    write_json(metrics, job.output.metrics)
