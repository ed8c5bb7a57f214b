"""Selectors that give every feature a score. Each module has `score(batch, **params)`."""
