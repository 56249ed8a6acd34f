"""The Sphinx extensions that conf.py lists."""
