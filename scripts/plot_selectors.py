from job import running

from featsieve.report.figures.auc_grid import draw_auc_grid
from featsieve.report.figures.multiple_comparison import draw_multiple_comparison
from featsieve.report.style import save_figure, selector_looks
from featsieve.runtime.tsv import read_tsv

with running() as job:
    name, looks = job.settings["name"], selector_looks(job.settings["selectors"])
    scores, intervals = read_tsv(job.input.scores), read_tsv(job.input.intervals)
    save_figure(*draw_auc_grid(scores, looks, name), job.output.auc_grid[0])
    save_figure(*draw_multiple_comparison(intervals, looks, name), job.output.comparison[0])
