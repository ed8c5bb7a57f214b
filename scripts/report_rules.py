from job import running

from featsieve.benchmark.rules_in_words import rules_in_words
from featsieve.runtime.tsv import write_tsv
from featsieve.selection.results import load_selection

with running() as job:
    reduct = load_selection(job.input.reduct).subsets("auto")[job.folds.all_samples_place]
    write_tsv(rules_in_words(job.dataset, reduct), job.output.table)
