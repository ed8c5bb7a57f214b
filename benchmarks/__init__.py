"""Measurements of featsieve beside its peers. Run them from the checkout's root with `-m`."""
