from job import running

from featsieve.benchmark.comparisons import compare_selectors
from featsieve.runtime.tsv import read_tsv, write_tsv

with running() as job:
    tables = compare_selectors(read_tsv(job.input.scores), read_tsv(job.input.fold_scores))
    for name, table in tables.items():
        write_tsv(table, getattr(job.output, name))
