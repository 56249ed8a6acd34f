"""Builds and checks the site in every language: ``python -m docs.sitekit --help``."""
