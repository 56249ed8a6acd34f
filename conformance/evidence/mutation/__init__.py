"""Mutation testing of the reference's rules, with the YAML cases as its only tests.

mutmut's operators make the mutants. Its own runner leaves out constants and decorated functions,
and starts pytest for each mutant, so `bench` runs them instead. A mutant's label comes from what
it answers, never from where it stands, so no refactoring can outdate one.
"""
