import json

from job import running

from featsieve.data.checks import check_dataset
from featsieve.data.fold_checks import check_design

with running() as job:
    findings = check_dataset(job.dataset) + check_design(job.dataset, job.folds, job.ks)
    job.output.findings.write_text(json.dumps(findings, indent=1))
