from job import running

from featsieve.report.comparisons import compare_across_datasets
from featsieve.report.tsv import read_tsv, write_tsv

with running() as job:
    for name, table in compare_across_datasets(read_tsv(job.input.scores)).items():
        write_tsv(table, getattr(job.output, name))
