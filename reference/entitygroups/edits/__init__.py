"""What a mutation of the v1 API may add: base ``versions``, ``masks`` and ``transforms``."""
