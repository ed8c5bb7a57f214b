"""A slope that was fitted to held-out scores, less what chance may have put into it."""

import numpy as np

from featsieve.data.problem import Floats

# Above 0, so that a model which earns no trust still ranks the samples.
LEAST_SLOPE = 1e-3
# A chi-squared that the best of many candidates often reaches on noise, and that earns no trust.
CHANCE_EVIDENCE = 5.0


def trusted(slopes: Floats, evidence: Floats) -> Floats:
    """`evidence` is each slope's chi-squared against 0, with each patient counted once."""
    trust = 1 - np.maximum(evidence / CHANCE_EVIDENCE, 1) ** -2
    return np.maximum(slopes * trust, LEAST_SLOPE)
