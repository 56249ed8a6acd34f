"""Scheduling, running and judging a case."""
