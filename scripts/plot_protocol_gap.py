from job import running

from featsieve.report.figures.protocol_gap import draw_protocol_gap
from featsieve.report.style import save_figure
from featsieve.runtime.tsv import read_tsv

with running() as job:
    save_figure(*draw_protocol_gap(read_tsv(job.input.protocols)), job.output.figure[0])
