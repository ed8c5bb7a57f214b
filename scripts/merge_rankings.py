from job import running

from featsieve.selection.ensemble import merge_selections
from featsieve.selection.results import load_selection, save_selection

with running() as job:
    members = [load_selection(file) for file in job.input.members]
    merge = job.settings["params"].get("merge", "frequency")
    merged = merge_selections(job.batch, members, job.ks, job.settings["ties"], merge)
    save_selection(merged, job.output.selection)
