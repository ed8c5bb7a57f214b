"""Selectors that pick features in view of the others. Each module has `select(batch, ...)`."""
