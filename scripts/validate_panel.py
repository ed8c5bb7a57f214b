from job import running

from featsieve.panel.model import write_json
from featsieve.panel.validation import validate

with running() as job:
    cohort = job.settings["validation"]
    write_json(validate(job.input.model, cohort["path"], **cohort["read"]), job.output.metrics)
