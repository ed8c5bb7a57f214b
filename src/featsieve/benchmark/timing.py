"""What a selector costs on all samples, with imports, compiling and reading set aside."""

from time import process_time

from featsieve.data.dataset import Dataset
from featsieve.runtime.methods import Method
from featsieve.selection.engine import Ties, run_selector
from featsieve.selection.results import sizes

MOST_TRIES = 15
ENOUGH_SECONDS = 0.5


def time_selector(
    method: Method, dataset: Dataset, k: int, ties: Ties, seed: int
) -> tuple[int, float]:
    """The size of the selector's subset, and its least CPU seconds after one run to warm up."""
    selection = run_selector(method, dataset.all_samples(seed), [k], ties)
    seconds: list[float] = []
    while len(seconds) < MOST_TRIES and sum(seconds) < ENOUGH_SECONDS:
        batch = dataset.all_samples(seed)  # a new one, since a batch remembers its work
        start = process_time()
        run_selector(method, batch, [k], ties)
        seconds.append(process_time() - start)
    [size] = sizes(method, [k])
    return len(selection.subsets(size)[0]), min(seconds)
