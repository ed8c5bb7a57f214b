"""The papers' grid: every selector with eight classifiers, its scores, tests and replication."""
