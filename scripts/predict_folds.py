from job import running

from featsieve.benchmark.cross_validation import cross_validate
from featsieve.benchmark.predictions import save_predictions
from featsieve.selection.results import load_selection, size_grid, sizes_of_kind

with running() as job:
    work, problem = job.settings["work"], job.dataset.problem
    predictions = cross_validate(
        problem,
        job.folds,
        selector=job.wildcards.selector,
        selection=load_selection(job.input.selection[0]) if job.input.selection else None,
        ks=sizes_of_kind(work["kind"], size_grid(work["k"], problem.n_features)),
        classifiers=work["classifiers"],
        protocol=job.wildcards.protocol,
        repeats=work["repeats"],
    )
    save_predictions(predictions, job.output.predictions)
