"""The rules of keys, entity groups and transactions.

Read the modules in this order:

1. What there is: ``editions``, ``keys``, ``values``.
2. What a write does: ``mutations``, ``ids``.
3. Reading, and when transactions conflict: ``storage``, ``reads``, ``conflicts``, ``locks``.
4. How it all fits together: ``datastore``, ``transactions``.
5. When a query may miss a commit: ``lag``.

``errors`` is for looking things up. What may be inside an entity is in ``entitygroups.contents``.

A docstring names, in parentheses, the clauses of conformance/clauses.yaml that its code upholds.
"""
