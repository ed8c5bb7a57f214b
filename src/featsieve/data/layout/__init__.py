"""Step two of reading: give each row and column a role, with its reason."""
