from job import running

from featsieve.report.figures.critical_difference import draw_critical_difference
from featsieve.report.style import save_figure, selector_looks
from featsieve.runtime.tsv import read_tsv

with running() as job:
    looks = selector_looks(job.settings["selectors"])
    save_figure(*draw_critical_difference(read_tsv(job.input.ranks), looks), job.output.figure[0])
