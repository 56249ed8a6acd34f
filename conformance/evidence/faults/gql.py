"""Implementations that read GQL wrongly."""

import re

from .planting import fault
from .querying import NO_RESULTS


def changes(name, change, edition="datastore"):
    """Plant an implementation that runs another GQL request than the one that it got."""

    @fault("gql", name=name, edition=edition)
    def handle(target, request):
        return target.right(request | change(request))


def misreads(name, pattern, replacement, edition="datastore"):
    changes(name, lambda request: {"text": re.sub(pattern, replacement, request["text"])}, edition)


misreads("gql-desc-ignored", r"(?i) DESC\b", "")
misreads("gql-distinct-ignored", r"DISTINCT (ON \(.*?\) )?", "")
misreads("gql-comparison-not-mirrored", r"WHERE (\d+) ([<>]=?) (\w+)", r"WHERE \3 \2 \1")
misreads("gql-parentheses-ignored", r"WHERE \((.*)\)", r"WHERE \1", "firestore")
misreads("gql-whole-floats-are-integers", r"(\d)\.$", r"\1")
misreads("gql-doubled-quote-dropped", r"''", "")
misreads("gql-time-offset-ignored", r"[-+]\d\d:\d\d'", "Z'")
misreads("gql-trailing-words-ignored", r"(LIMIT \d+) [a-z]+$", r"\1")
misreads("gql-names-ignore-case", r"(?<=FROM )[a-z]", lambda letter: letter[0].upper())
misreads("gql-count-bound-ignored", r"COUNT_UP_TO\(\d+\)", "COUNT(*)", "firestore")
misreads("gql-cursor-offset-ignored", r"(OFFSET @\w+) \+ \d+", r"\1")
misreads("gql-bound-in-order-of-use", r"@2(.*)@1", r"@1\1@2")
changes("gql-literals-always-allowed", lambda request: {"literals": True})
changes("gql-namespace-ignored", lambda request: {"namespace": ""})


@fault("gql")
def gql_errors_find_nothing(target, request):
    reply = target.right(request)
    refused = reply.get("error") == "invalid" and not request.get("aggregation")
    return {"ok": dict(NO_RESULTS)} if refused else reply
