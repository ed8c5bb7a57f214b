"""Datasets: how they are read, checked and stored, and the form in which methods see them."""
