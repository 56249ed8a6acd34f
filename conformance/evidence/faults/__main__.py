"""Rewrite the record of which clauses catch which faults."""

from entitygroups_conformance.cases.suite import load_suite

from .matrix import RECORD, record_text

RECORD.write_text(record_text(load_suite()), encoding="utf-8")
