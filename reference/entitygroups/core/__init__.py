"""The rules of keys, entity groups and transactions.

Read the modules in this order: editions, keys, values, store, rows, datastore, transactions.
A docstring names, in parentheses, the clauses of conformance/clauses.yaml that its code upholds.
"""
