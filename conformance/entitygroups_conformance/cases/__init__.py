"""The case language: reading, checking and writing cases, and the clauses that they test."""
