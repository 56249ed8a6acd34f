"""Answering a query from indexes, at a cost that follows the answer. Every store uses this.

``indexes`` says what an index holds, and ``snapshots`` reads one as it was at some moment.
``positions`` says where an entity belongs among a query's results, ``scans`` finds the entities of
one branch in that order, and ``pages`` merges the branches and cuts out a page.
"""
