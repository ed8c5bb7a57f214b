from job import running

from featsieve.panel.deployment.validation import validate
from featsieve.runtime.json_files import write_json

with running() as job:
    cohort = job.settings["validation"]
    write_json(validate(job.input.model, cohort["path"], **cohort["read"]), job.output.metrics)
