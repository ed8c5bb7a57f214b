import json
from pathlib import Path

import numpy as np
from job import running

from featsieve.report.figures.classification import draw_confusion, draw_roc
from featsieve.report.figures.heatmap import draw_heatmap
from featsieve.report.style import save_figure

with running() as job:
    dataset, scores = job.dataset, np.load(job.input.predictions)["scores"]
    columns = json.loads(Path(job.input.estimate).read_bytes())["columns"]
    save_figure(*draw_roc(scores, dataset.y, dataset.classes), job.output.roc[0])
    save_figure(*draw_confusion(scores, dataset.y, dataset.classes), job.output.confusion[0])
    save_figure(*draw_heatmap(dataset, columns), job.output.heatmap[0])
