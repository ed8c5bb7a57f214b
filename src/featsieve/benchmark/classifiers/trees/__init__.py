"""What C4.5 and the random forest share: ranks, the search for splits, and the fitted tree."""
