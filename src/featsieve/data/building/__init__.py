"""Step three of reading: make the `Dataset` of a table whose rows and columns have roles."""
