"""What ReliefF and MultiSURF share: distances between samples, and sums over their pairs."""
