"""The other tools, each run in a process and an environment of its own."""
