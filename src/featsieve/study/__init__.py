"""A study's settings: the config, and the plan of jobs that follows from it."""
