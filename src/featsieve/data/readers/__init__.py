"""Step one of reading: a file's cells, and whatever its format states."""
