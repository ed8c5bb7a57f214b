"""What lets a panel travel between cohorts, whose values have scales of their own."""
