"""What the intervals of every kind of outcome share."""

from statistics import NormalDist

NORMAL_95 = NormalDist().inv_cdf(0.975)
