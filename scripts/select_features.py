from job import running

from featsieve.selection.engine import run_selector
from featsieve.selection.results import save_selection

with running() as job:
    selection = run_selector(job.settings["selector"], job.batch, job.ks, job.settings["ties"])
    save_selection(selection, job.output.selection)
