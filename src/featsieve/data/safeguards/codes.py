"""A number that stands for a missing value, and was not declared."""

import numpy as np

from featsieve.data.dataset import Dataset
from featsieve.data.profile import Profile
from featsieve.data.readers.cells import number_of
from featsieve.data.scales.kinds import spaced
from featsieve.errors import InputError

FEWEST_FEATURES = 3
TIMES_FARTHER = 5
SAMPLED_CELLS = 1 << 20


def refuse_missing_code(dataset: Dataset, profile: Profile) -> None:
    """One value that many features share, far outside all the others, such as 100 among ratios."""
    is_numeric = (dataset.n_levels == 0) & ~np.isnan(profile.lowest)
    if not is_numeric.any() or dataset.transform != "none":
        return
    meant = set(map(number_of, dataset.read_options.get("include", [])))
    values = dataset.X[:, spaced(np.flatnonzero(is_numeric), 1 + SAMPLED_CELLS // len(dataset.y))]
    for extremes, pick in ((profile.highest, np.max), (profile.lowest, np.min)):
        code = pick(extremes[is_numeric])
        n_features = np.count_nonzero(extremes[is_numeric] == code)
        if n_features < FEWEST_FEATURES or code in meant:
            continue
        others = np.abs(values[(values != code) & ~np.isnan(values)])
        if others.size and abs(code) > TIMES_FARTHER * others.max() > 0:
            raise InputError(
                f"{n_features:,} features hold the value {code:g}, far from all others. If it "
                f"stands for a missing value, give --missing={code:g}. If it is an amount, give "
                f"--include={code:g}."
            )
