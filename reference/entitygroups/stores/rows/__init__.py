"""Entities, indexes and the past as an ordered map of byte rows, for the stores that last.

``layout`` names the rows. A store supplies transactions over them, and ``storage`` does the rest.
"""
