"""What is inside an entity. The rules of ``core`` never look there.

``sizes`` says which properties can be stored, ``indexing`` what queries see of them, and ``limits``
how much one entity may hold.
"""
