from itertools import count

from support import planted

from featsieve.benchmark import timing
from featsieve.data.dataset import Dataset
from featsieve.selection.rankers import f_test
from featsieve.selection.table import selector


def test_each_timed_run_does_the_work_again_and_the_warm_up_is_not_counted(monkeypatch):
    X, y = planted(20, 8)
    dataset = Dataset(X, y, ["a", "b"], list("stuvwxyz"), [str(row) for row in range(20)])
    clock, costs, score = [0.0], count(), f_test.score

    def score_at_a_cost(batch):
        clock[0] += [0.001, 0.3, 0.25][next(costs)]
        return score(batch)

    monkeypatch.setattr(f_test, "score", score_at_a_cost)
    monkeypatch.setattr(timing, "process_time", lambda: clock[0])
    size, seconds = timing.time_selector(selector("f_test"), dataset, 3, "statistic", seed=0)
    assert (size, round(seconds, 6)) == (3, 0.25)
