"""Classifiers. `table` lists them and `engine` runs them."""
