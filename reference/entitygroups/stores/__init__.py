"""Where entities are kept, and how they are found quickly. There are no rules here.

``encoding`` turns keys and values into bytes, and ``search`` answers a query from indexes of those
bytes. Both serve every store. ``memory`` keeps the entities themselves. ``rows`` lays them out as
byte rows, which ``sqlite`` and ``mongodb`` keep. ``opening`` chooses among the three.
"""
