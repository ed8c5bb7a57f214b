from job import running

from featsieve.selection.results import Ranking, save_selection
from featsieve.selection.rough.filtering import filter_features

with running() as job:
    filtered = filter_features(job.batch, **job.settings["params"])
    save_selection(Ranking.of(filtered), job.output.filtered)
