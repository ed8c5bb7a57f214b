"""Feature selectors. `table` lists them and `engine` runs them."""
