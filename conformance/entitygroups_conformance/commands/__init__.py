"""The commands `run` and `list`, and what they print."""
