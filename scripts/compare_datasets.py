from job import running

from featsieve.benchmark.comparisons import compare_across_datasets
from featsieve.runtime.tsv import read_tsv, write_tsv

with running() as job:
    for name, table in compare_across_datasets(read_tsv(job.input.scores)).items():
        write_tsv(table, getattr(job.output, name))
