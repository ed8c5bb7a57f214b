from job import running

from featsieve.data.folds import make_folds, save_folds

with running() as job:
    save_folds(make_folds(job.stored, **job.settings), job.output.folds)
