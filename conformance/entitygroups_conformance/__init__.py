"""The conformance suite: load the cases, run them on a target, report the verdict."""
