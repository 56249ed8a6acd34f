"""Keys, values and entities as bytes. They are stored, so a change here is a new format."""
