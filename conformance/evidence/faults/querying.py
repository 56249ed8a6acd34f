"""Ways to plant a fault in queries: change the question, the answer or the refusal."""

from .planting import fault, refused_under, without

NO_RESULTS = {"entities": [], "cursor": "", "more": False}


def asks(name, change, edition="datastore"):
    """Plant an implementation that runs another query than the one asked for."""

    @fault("query", name=name, edition=edition)
    def handle(target, request):
        return target.right(request | {"query": change(request["query"])})


def dropping(*fields):
    return lambda query: without(query, *fields)


def answers(name, change, edition="datastore"):
    """Plant an implementation that gives other results than the right ones."""

    @fault("query", name=name, edition=edition)
    def handle(target, request):
        reply = target.right(request)
        if "ok" in reply:
            reply["ok"]["entities"] = list(change(request["query"], reply["ok"]["entities"]))
        return reply


def overlooks(name, slug, edition="datastore"):
    """Plant an implementation that finds nothing where this clause refuses the query."""

    @fault("query", "gql", name=name, edition=edition)
    def handle(target, request):
        reply = target.right(request)
        return {"ok": dict(NO_RESULTS)} if refused_under(reply, slug) else reply
