"""Working on part of an entity: ``masks`` and ``transforms``, and ``puts`` that have them."""
