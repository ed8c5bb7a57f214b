"""All that depends on the kind of outcome: a folder for each kind, behind `outcome.Outcome`."""
