from job import running

from featsieve.report.figures.agreement import draw_agreement
from featsieve.report.figures.auc_curves import draw_auc_curves
from featsieve.report.figures.stability import draw_stability
from featsieve.report.style import save_figure, selector_looks
from featsieve.runtime.tsv import read_tsv

with running() as job:
    name, looks = job.settings["name"], selector_looks(job.settings["selectors"])
    scores, stability = read_tsv(job.input.scores), read_tsv(job.input.stability)
    save_figure(*draw_auc_curves(scores, looks, name), job.output.auc_curves[0])
    save_figure(*draw_stability(stability, looks, name), job.output.stability[0])
    save_figure(*draw_agreement(read_tsv(job.input.selected), name), job.output.agreement[0])
