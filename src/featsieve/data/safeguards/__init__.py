"""Steps against false results that a table's design would cause. `apply` runs them in turn."""
