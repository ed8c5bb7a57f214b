"""A reader for each file format. Each gives a `Table`, and imports its library on use."""
