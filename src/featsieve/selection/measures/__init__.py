"""What the selectors compute from the matrix and share: sorted columns, bins, sums, distances."""
