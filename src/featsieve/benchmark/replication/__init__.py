"""The replication record: our results beside the two papers' printed ones."""
