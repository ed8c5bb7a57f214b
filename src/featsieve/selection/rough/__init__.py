"""The rough-set pipeline: SU filter, k-means over features, greedy reduct."""
