"""Queries on models, built by calling methods or written in GQL."""
