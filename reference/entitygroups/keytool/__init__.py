"""``entitygroups key``, which reads and writes the text forms of keys."""
