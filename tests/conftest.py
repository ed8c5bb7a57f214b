import os

import numpy as np
import pytest
from hypothesis import settings

from featsieve.data.dataset import Dataset

# Tests run side by side, so each keeps to one thread unless it says otherwise.
os.environ.setdefault("OMP_NUM_THREADS", "1")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("seeded")


@pytest.fixture
def named():
    """Makes a dataset with features f0, f1, ... and classes a, b, ..."""

    def make(X, y, **more):
        X, y = np.asarray(X, dtype=float), np.asarray(y)
        features = [f"f{column}" for column in range(X.shape[1])]
        ids = [f"s{row}" for row in range(len(y))]
        return Dataset(X, y, list("abcdefghi")[: y.max() + 1], features, ids, **more)

    return make
