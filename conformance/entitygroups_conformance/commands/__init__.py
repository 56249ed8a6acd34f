"""The commands `run`, `list` and `report`."""
