from job import running

from featsieve.benchmark.tables import stability_table, thesis_tables
from featsieve.runtime.tsv import read_tsv, write_tsv

with running() as job:
    scores = read_tsv(job.input.scores)
    for name, table in thesis_tables(scores).items():
        write_tsv(table, getattr(job.output, name))
    names = [name for name, _ in job.settings["selectors"]]
    selections = dict(zip(names, job.input.selections, strict=True))
    n_sets, n_features = job.folds.all_samples_place, job.dataset.X.shape[1]
    write_tsv(stability_table(scores, selections, n_sets, n_features), job.output.stability)
