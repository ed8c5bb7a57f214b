import os

from hypothesis import settings

# Tests run side by side, so each keeps to one thread unless it says otherwise.
os.environ.setdefault("OMP_NUM_THREADS", "1")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("seeded")
