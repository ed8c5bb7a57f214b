from job import running

from featsieve.selection.results import Ranking, load_selection, save_selection
from featsieve.selection.rough.reduct import find_reducts

with running() as job:
    candidates = load_selection(job.input.clusters).subsets("auto")
    reducts = find_reducts(job.batch, candidates, **job.settings["params"])
    save_selection(Ranking.of(reducts), job.output.selection)
