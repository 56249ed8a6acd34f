"""Stores: ordered maps of byte rows, which hold no rules. The interface is in core/store.py."""
