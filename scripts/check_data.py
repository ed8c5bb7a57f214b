from job import running

from featsieve.data.fold_checks import all_findings
from featsieve.runtime.json_files import write_json

with running() as job:
    write_json(all_findings(job.stored, job.folds, job.ks), job.output.findings)
