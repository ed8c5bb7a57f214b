"""Folds, out-of-fold predictions, their scores, and the tests that compare methods."""
