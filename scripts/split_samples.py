from job import running

from featsieve.evaluation.folds import make_folds, save_folds

with running() as job:
    save_folds(make_folds(job.dataset, **job.settings), job.output.folds)
