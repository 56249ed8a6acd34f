"""``python -m entitygroups_conformance`` is the command."""

from .cli import program

raise SystemExit(program())
