"""A right server that behaves as the hosted service is said to: it wants indexes, and throttles.

Which index a query needs is judged by Google's SDK, which shares no code with ``list --indexes``.
"""

import itertools

from google.appengine.datastore import datastore_index, datastore_pb

from entitygroups_conformance.targets.wire.transports.statuses import Refusal
from wire_fakes import Refuse

Filter = datastore_pb.Query.Filter
EQUALITIES = ("EQUAL", "IN")


class Hosted:
    """Refuses every `throttle`th call for quota, before it has any effect."""

    def __init__(self, upstream, index_yaml="", throttle=0):
        self.headers, self.peers = [], set()
        self.throttled = []
        self._upstream = upstream
        definitions = datastore_index.ParseIndexDefinitions(index_yaml)
        self._indexes = (definitions and definitions.indexes) or []
        self._throttle = throttle
        self._calls = itertools.count(1)

    def call(self, method, body):
        if self._throttle and next(self._calls) % self._throttle == 0:
            self.throttled.append(method)
            raise Refuse("RESOURCE_EXHAUSTED", "Quota exceeded.")
        try:
            reply = self._upstream.call(method, body)
        except Refusal as refusal:
            raise Refuse(refusal.status, refusal.detail) from None
        query = reply.get("query") or body.get("query") or body.get("aggregationQuery")
        if query and any(map(self._lacks_index, scans(query))):
            if "transaction" in reply:
                self._upstream.call("rollback", {"transaction": reply["transaction"]})
            raise Refuse("FAILED_PRECONDITION", "no matching index found.")
        return reply

    def _lacks_index(self, scan):
        return datastore_index.MinimalCompositeIndexForQuery(scan, self._indexes) is not None


def scans(query):
    """One query of the SDK for each alternative of a v1 query or aggregation."""
    summed = [
        aggregation[op]["property"]["name"]
        for aggregation in query.get("aggregations", ())
        for op in aggregation.keys() & {"sum", "avg"}
    ]
    query = query.get("nestedQuery", query)
    kind = "".join(each["name"] for each in query.get("kind", ()))
    if kind.startswith("__"):
        return
    for filters in alternatives(query.get("filter", {})):
        scan = datastore_pb.Query(kind=kind)
        ranges = []
        for each in filters:
            name = each["property"]["name"]
            if each["op"] == "HAS_ANCESTOR":
                scan.ancestor.SetInParent()
            elif each["op"] in EQUALITIES:
                scan.filter.add(op=Filter.EQUAL).property.add(name=name)
            else:
                ranges.append(name)
        add_orders(scan, query.get("order", ()), ranges)
        projected = [each["property"]["name"] for each in query.get("projection", ())] + summed
        scan.property_name.extend({name for name in projected if name != "__key__"})
        scan.group_by_property_name.extend(each["name"] for each in query.get("distinctOn", ()))
        yield scan


def add_orders(scan, orders, ranges):
    """The SDK knows one range, on the first sort. Any other is a further sort to an index."""
    directions = {order["property"]["name"]: order.get("direction") for order in orders[::-1]}
    fixed = {each.property[0].name for each in scan.filter} - set(ranges)
    names = [order["property"]["name"] for order in orders]
    names += sorted(set(ranges) - set(names), key=lambda name: (name == "__key__", name))
    names = [name for name in names if name not in fixed]
    for name in names:
        descending = directions.get(name) == "DESCENDING"
        scan.order.add(property=name, direction=2 if descending else 1)
    if names and names[0] in ranges:
        scan.filter.add(op=Filter.GREATER_THAN).property.add(name=names[0])


def alternatives(where):
    """A filter as a list of lists of comparisons."""
    if "compositeFilter" not in where:
        return [list(where.values())]
    parts = [alternatives(each) for each in where["compositeFilter"]["filters"]]
    if where["compositeFilter"]["op"] == "OR":
        return [choice for part in parts for choice in part]
    return [[*itertools.chain(*choice)] for choice in itertools.product(*parts)]
