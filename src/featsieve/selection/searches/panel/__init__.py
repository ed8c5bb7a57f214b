"""The `panel` selector. `search` has its steps, and each other module one of them."""
