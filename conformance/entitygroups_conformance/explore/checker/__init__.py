"""What an edition allows a program to answer, worked out from the clauses that hold in it.

The checker shares no code with the reference. Where the clauses are silent it does not guess: it
drops the step, or expects less of it.
"""
