"""``python -m entitygroups_conformance`` is the command."""

from .cli import main

raise SystemExit(main())
