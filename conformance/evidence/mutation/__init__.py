"""Mutation testing of the engine's core, with the YAML cases as its only tests.

mutmut's operators make the mutants. Its own runner leaves out constants and decorated functions,
and starts pytest for each mutant, so `trying` runs them instead.
"""
