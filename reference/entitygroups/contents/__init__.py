"""What is inside an entity. The rules of ``core`` never look there.

``values`` tells their types apart, ``sizes`` says which properties can be stored, ``indexing`` what
queries see of them, and ``limits`` how much one entity may hold.
"""
