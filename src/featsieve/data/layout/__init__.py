"""Make sense of a `Table` of any format: its samples, labels, features and annotation."""
