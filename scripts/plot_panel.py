from job import running

from featsieve.report.answer import draw_answer

with running() as job:
    draw_answer(dict(job.input.items()), {name: x[0] for name, x in vars(job.output).items()})
